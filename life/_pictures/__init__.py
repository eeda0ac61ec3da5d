"""Stills and films of a universe, as PNG, SVG and GIF; and the cells in a PNG."""
