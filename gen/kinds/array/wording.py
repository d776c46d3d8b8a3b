from gen.core import limits
from gen.core.faults import Message
from gen.core.numbers import in_full
from gen.core.tables import Question, Table, counting_from, texts
from gen.core.words import counted
from gen.kinds.array.answer import ArrayAnswer, ArrayProblem
from gen.kinds.array.rules import RULES, is_ragged, value_at

_MOST_LAYER_TABLES = 12


def summary(answer: ArrayAnswer) -> str:
    problem = answer.problem
    ragged = "ragged " if is_ragged(problem.layers) else ""
    if answer.total is None:
        return f"This {ragged}array is {problem.size()}; its cells are not added up."
    text = f"The {ragged}{problem.size()} array adds up to {in_full(answer.total)}"
    if problem.around and answer.around is not None:
        centre = problem.name(problem.around)
        text += f", and the neighbours of {centre} to {in_full(answer.around)}"
    return f"{text}."


def warnings(answer: ArrayAnswer) -> list[Message]:
    text = (
        f"This walk has {answer.walk_length:,} steps, past the limit of {limits.WALK_STEPS}, so "
        "it is not drawn. Walk a row or a column, or use a smaller array."
    )
    return [Message(text, key=("walk",))] if answer.walk_length > len(answer.steps) else []


def conventions(answer: ArrayAnswer) -> list[str]:
    problem = answer.problem
    notes = [counting_from(problem.index_base)]
    if problem.in_3d:
        notes = [f"Layers, rows and columns count from {problem.index_base}."]
        notes += ["A row's or a column's sum runs over all layers."] if problem.sums else []
    if problem.around:
        edges = "wrap round to the other side" if problem.wrap else "have nothing beyond them"
        notes.append(
            "A cell's neighbours are the cells that touch it, diagonally too, without the cell "
            f"itself. The edges {edges}."
        )
    return notes


def tables(answer: ArrayAnswer) -> list[Table]:
    problem, base = answer.problem, answer.problem.index_base
    if problem.sums and not problem.in_3d:
        grid, sums = problem.layers[0], (answer.row_sums, answer.column_sums)
        return [Table.of_grid("The array and its sums", grid, base, *sums, problem.names)]
    found = _givens(problem)
    named = {"layer": answer.layer_sums, "row": answer.row_sums, "column": answer.column_sums}
    for name, totals in named.items():
        rows = [texts(pair) for pair in enumerate(totals or (), base)]
        found += [Table(f"The {name} sums", [name.title(), "Sum"], rows)] if rows else []
    return found


def question(answer: ArrayAnswer) -> Question:
    if answer.total is None:
        return _question_without_sums(answer)
    problem = answer.problem
    prompt = "Write each row's sum, each column's sum and the total."
    rows, columns = (", ".join(texts(sums or ())) for sums in (answer.row_sums, answer.column_sums))
    asked: dict[str, object] = {"Row sums": answer.row_sums, "Column sums": answer.column_sums}
    asked["Total"] = answer.total
    reason = f"Rows: {rows}. Columns: {columns}. Total: {in_full(answer.total)}."
    if problem.around and answer.around is not None:
        prompt += f" What do the neighbours of cell {problem.name(problem.around)} add up to?"
        asked[f"Neighbours of {problem.name(problem.around)}"] = answer.around
        terms = texts(value_at(problem.layers, cell) for cell in answer.neighbours)
        addition = " + ".join(f"({term})" if term[0] == "-" else term for term in terms) or "0"
        reason += f" Neighbours: {addition} = {in_full(answer.around)}."
    return Question(prompt, conventions(answer), _givens(problem), asked, reason)


def _question_without_sums(answer: ArrayAnswer) -> Question:
    """It asks off the diagonal where possible, so that mixing up row and column shows."""
    problem, (rows, cols) = answer.problem, answer.shape[-2:]
    cells = RULES.cells(problem.layers)
    cell = next((cell for cell in reversed(cells) if cell[1] != cell[2]), cells[-1])
    name, value = problem.name(cell), value_at(problem.layers, cell)
    return Question(
        f"How many rows and columns has this array, and what is in cell {name}?",
        conventions(answer)[:1],
        _givens(problem),
        {"Rows": rows, "Columns": cols, f"Cell {name}": value},
        f"{counted(rows, 'row')} and {counted(cols, 'column')}. Cell {name} "
        + (f'holds "{value}".' if value else "is blank."),
    )


def _givens(problem: ArrayProblem) -> list[Table]:
    found = []
    for index, grid in enumerate(problem.layers[:_MOST_LAYER_TABLES], problem.index_base):
        caption = f"Layer {index}" if problem.in_3d else "The array"
        found.append(Table.of_grid(caption, grid, problem.index_base, names=problem.names))
    return found
