from gen.contract.kind import Kind
from gen.kinds.array import figures, wording
from gen.kinds.array.answer import Facts, solve
from gen.kinds.array.keys import ArrayKeys
from gen.kinds.array.rules import RULES

KIND = Kind(
    name="array",
    label="Array",
    keys=ArrayKeys,
    rules=RULES,
    solve=solve,
    facts=Facts,
    summary=wording.summary,
    warnings=wording.warnings,
    conventions=wording.conventions,
    tables=wording.tables,
    question=wording.question,
    figures={"grid": figures.grid, "walk": figures.walk},
    question_figure=figures.question,
    answer_figure=figures.grid,
)
