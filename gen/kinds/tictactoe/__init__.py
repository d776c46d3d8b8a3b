"""The check for exactly one complete line on an n x n board."""
