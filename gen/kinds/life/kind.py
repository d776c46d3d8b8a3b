from gen.contract.kind import Kind
from gen.kinds.life import figures, wording
from gen.kinds.life.answer import Facts, solve
from gen.kinds.life.figures import neighbors
from gen.kinds.life.keys import LifeKeys
from gen.kinds.life.rules import RULES

KIND = Kind(
    name="life",
    label="Life",
    cost=15,
    keys=LifeKeys,
    rules=RULES,
    solve=solve,
    facts=Facts,
    summary=wording.summary,
    warnings=wording.warnings,
    conventions=wording.conventions,
    tables=wording.tables,
    question=wording.question,
    figures={
        "generation": figures.generation,
        "strip": figures.strip,
        "animation": figures.animation,
        "population": figures.population,
        "neighbors": neighbors.explained,
    },
    question_figure=neighbors.asked,
    answer_figure=neighbors.answered,
)
