"""Conway's Game of Life, and every other B/S rule."""
