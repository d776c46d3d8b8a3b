"""A sine curve in an array of pixels."""
