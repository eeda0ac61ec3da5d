"""What the tests share. Each module opens by saying what it is for."""
