"""The target practice game."""
