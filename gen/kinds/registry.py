from gen.contract.kind import Kind

KINDS = {
    kind.name: kind
    for kind in (
        Kind("sin", "Sine plot", aliases=("sine",), cost=5),
        Kind("tictactoe", "Tic-tac-toe", aliases=("tic-tac-toe",), verdict_table=True),
        Kind("array", "Array"),
        Kind("life", "Life", cost=15),
        Kind("magic", "Magic square", aliases=("magic-square",), verdict_table=True),
        Kind("cannon", "Cannon", cost=10),
    )
}

PATTERN_KIND = "life"
"""The kind of a pattern file that no scenario refers to."""
