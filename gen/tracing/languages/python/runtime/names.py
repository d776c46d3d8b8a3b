"""What the instrumented code and the recorder agree on."""

FILE_NAME = "main.py"

RECORDER = b"\0gen's recorder\0"
"""A constant that is swapped for the recorder when the code is loaded, so that it needs no name."""
