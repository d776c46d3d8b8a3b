from gen.core import limits
from gen.core.faults import Message
from gen.core.numbers import in_full
from gen.core.tables import Question, Table, counting_from, texts
from gen.core.words import counted
from gen.kinds.array.answer import ArrayAnswer, ArrayProblem
from gen.kinds.array.rules import RULES, is_ragged, value_at

_MOST_LAYER_TABLES = 12


def summary(answer: ArrayAnswer) -> str:
    array = answer.problem
    ragged = "ragged " if is_ragged(array.layers) else ""
    if answer.total is None:
        return f"This {ragged}array is {array.size()}; its cells are not added up."
    text = f"The {ragged}{array.size()} array adds up to {in_full(answer.total)}"
    if array.around and answer.around is not None:
        text += f", and the neighbours of {array.name(array.around)} to {in_full(answer.around)}"
    return f"{text}."


def warnings(answer: ArrayAnswer) -> list[Message]:
    text = (
        f"This walk has {answer.walk_length:,} steps, past the limit of {limits.WALK_STEPS}, so "
        "it is not drawn. Walk a row or a column, or use a smaller array."
    )
    return [Message(text, key=("walk",))] if answer.walk_length > len(answer.steps) else []


def conventions(answer: ArrayAnswer) -> list[str]:
    array = answer.problem
    notes = [counting_from(array.index_base)]
    if array.in_3d:
        notes = [f"Layers, rows and columns count from {array.index_base}."]
        notes += ["A row's or a column's sum runs over all layers."] if array.sums else []
    if array.around:
        edges = "wrap round to the other side" if array.wrap else "have nothing beyond them"
        notes.append(
            "A cell's neighbours are the cells that touch it, diagonally too, without the cell "
            f"itself. The edges {edges}."
        )
    return notes


def tables(answer: ArrayAnswer) -> list[Table]:
    array, base = answer.problem, answer.problem.index_base
    if array.sums and not array.in_3d:
        sums = answer.row_sums, answer.column_sums
        return [Table.of_grid("The array and its sums", array.layers[0], base, *sums, array.names)]
    found = _givens(array)
    named = {"layer": answer.layer_sums, "row": answer.row_sums, "column": answer.column_sums}
    for name, totals in named.items():
        rows = [texts(pair) for pair in enumerate(totals or (), base)]
        found += [Table(f"The {name} sums", [name.title(), "Sum"], rows)] if rows else []
    return found


def question(answer: ArrayAnswer) -> Question:
    if answer.total is None:
        return _question_without_sums(answer)
    array = answer.problem
    prompt = "Write each row's sum, each column's sum and the total."
    rows, columns = (", ".join(texts(sums or ())) for sums in (answer.row_sums, answer.column_sums))
    asked: dict[str, object] = {"Row sums": answer.row_sums, "Column sums": answer.column_sums}
    asked["Total"] = answer.total
    reason = f"Rows: {rows}. Columns: {columns}. Total: {in_full(answer.total)}."
    if array.around and answer.around is not None:
        prompt += f" What do the neighbours of cell {array.name(array.around)} add up to?"
        asked[f"Neighbours of {array.name(array.around)}"] = answer.around
        terms = texts(value_at(array.layers, cell) for cell in answer.neighbours)
        addition = " + ".join(f"({term})" if term[0] == "-" else term for term in terms) or "0"
        reason += f" Neighbours: {addition} = {in_full(answer.around)}."
    return Question(prompt, conventions(answer), _givens(array), asked, reason)


def _question_without_sums(answer: ArrayAnswer) -> Question:
    """It asks off the diagonal where possible, so that mixing up row and column shows."""
    array, (rows, cols) = answer.problem, answer.shape[-2:]
    cells = RULES.cells(array.layers)
    cell = next((cell for cell in reversed(cells) if cell[1] != cell[2]), cells[-1])
    name, value = array.name(cell), value_at(array.layers, cell)
    return Question(
        f"How many rows and columns has this array, and what is in cell {name}?",
        conventions(answer)[:1],
        _givens(array),
        {"Rows": rows, "Columns": cols, f"Cell {name}": value},
        f"{counted(rows, 'row')} and {counted(cols, 'column')}. Cell {name} "
        + (f'holds "{value}".' if value else "is blank."),
    )


def _givens(array: ArrayProblem) -> list[Table]:
    found = []
    for index, grid in enumerate(array.layers[:_MOST_LAYER_TABLES], array.index_base):
        caption = f"Layer {index}" if array.in_3d else "The array"
        found.append(Table.of_grid(caption, grid, array.index_base, names=array.names))
    return found
