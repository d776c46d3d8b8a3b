"""Running a universe: by the rules themselves, or by a fast stand-in for them."""
