"""Conway's Game of Life for the terminal and for Python, on a C core."""
