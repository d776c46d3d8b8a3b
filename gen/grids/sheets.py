"""A spreadsheet's sheets, each as the text of a CSV file."""

import csv
import io
import zipfile

from gen.core import limits
from gen.core.faults import Fault
from gen.core.words import quoted
from gen.grids.reader import Reader

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read(data: bytes) -> dict[str, str]:
    """Those that are shown and hold something, by name. A formula gives its saved value."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(SIGNATURES[0]):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > 4 * limits.FILE_BYTES:
                    raise Fault.on_line(None, "This spreadsheet is past the limit. Split it.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name) for name in shown}
    except (CalamineError, zipfile.BadZipFile) as error:
        text = "This is not a spreadsheet, or it is damaged or locked. Save it as CSV."
        raise Fault.on_line(None, text) from error
    texts = {}
    for name, sheet in sheets.items():
        height, width = (index + 1 for index in sheet.end or (0, 0))
        if height > limits.SHEET_ROWS or height * width > limits.SHEET_CELLS:
            text = f"The sheet {quoted(name)} has {height:,} x {width:,} cells, past the limit."
            raise Fault.on_line(None, f"{text} Delete what lies far from the grid.")
        rows = sheet.to_python(skip_empty_area=False)
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\n").writerows(map(_text, row) for row in rows)
        texts[name] = buffer.getvalue()
    return {name: text for name, text in texts.items() if text}


def padded(text: str, reader: Reader) -> str:
    """A sheet does not keep a board's empty last rows and columns."""
    rows, side = text.splitlines(), (reader.size or 3) + reader.labels
    missing = side - len(rows), side - 1 - rows[0].count(",")
    if min(missing) < 0 or not any(missing) or max(map(len, rows)) > 3 * side:
        return text
    if reader.size is None:
        reader.warn(1, 'gen took this board for 3 x 3. Set "size" to confirm or change that.')
    return "\n".join([row + "," * missing[1] for row in rows] + ["," * (side - 1)] * missing[0])


def _text(cell: object) -> str:
    """A spreadsheet shows 15 digits, which hides the float in 0.1 + 0.2."""
    return f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).split())
