"""Row, column and neighbour sums of an array."""
