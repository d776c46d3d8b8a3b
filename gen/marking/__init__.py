"""`gen tests` and `gen mark`: cases that tell mistakes apart, and what a class's answers show."""
