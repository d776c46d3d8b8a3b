"""Magic squares: checking and generating them."""
