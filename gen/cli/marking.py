"""The command `gen mark`."""

from gen.cli.options import examples

EXAMPLES = examples("gen mark homework/cases.json submissions/")


def mark() -> None:
    """Mark a class from the answers that its tests recorded. Runs no student's code."""
