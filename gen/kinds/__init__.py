"""The kinds of scenario. Each is a folder here and a line in `registry`."""
