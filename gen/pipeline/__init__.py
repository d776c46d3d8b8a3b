"""The pipeline: discover, load, solve, draw, write, report."""
