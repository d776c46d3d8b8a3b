"""The pictures of an array."""
