"""The key `mistake`: any kind's wrong programs, run beside the right one and drawn."""
