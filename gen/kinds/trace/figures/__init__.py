"""The figures of a trace."""
