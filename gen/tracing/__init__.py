"""Run an instructor's code with the real compiler, and record what it does.

Program ──► a language adds calls to its recorder ──► the run's events ──► Recording ──► steps
"""
