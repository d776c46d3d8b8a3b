"""The cannon's plots, one a module."""
