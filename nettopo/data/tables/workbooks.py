"""The rows of a workbook, as a spreadsheet program shows them."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from nettopo.data.tables.numbers import Typed
from nettopo.data.tables.sheet import ROWS_ABOVE_THE_DATA, Row, Sheet, check_size
from nettopo.errors import NettopoError, look_up

# A sheet is read whole, at about 100 bytes a cell.
MAX_CELLS = 10_000_000
MAX_UNPACKED_BYTES = 600_000_000
LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')


def check_declared_size(path: Path) -> None:
    """Refuse a large workbook from its table of contents, before it is parsed."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as package:
        parts = [part for part in package.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise NettopoError(f"{path} unpacks to more than the limit of 600 MB; save it as CSV")
        for part in parts:
            with package.open(part) as file:
                last = LAST_CELL.search(file.read(4096))
            if last:
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last[1])))
                if columns * (int(last[2]) - ROWS_ABOVE_THE_DATA) > MAX_CELLS:
                    raise NettopoError(
                        f"{path} has more than a workbook's limit of {MAX_CELLS:,} cells; save it as CSV"
                    )


def chosen_sheet(path: Path, name: str | None) -> CalamineSheet:
    workbook = CalamineWorkbook.from_path(path)
    # Calamine cannot list the merged cells of an OpenDocument file.
    sheet_named = partial(workbook.get_sheet_by_name, load_merged_cells=path.suffix.lower() != ".ods")
    if name:
        look_up("sheet", name, dict.fromkeys(workbook.sheet_names))
        return sheet_named(name)
    visible = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    filled = [each for each in map(sheet_named, visible) if each.height and each.width]
    if not filled:
        raise NettopoError(f"{path} has no rows of data")
    if len(filled) > 1:
        raise NettopoError(f"{path} has the sheets {', '.join(each.name for each in filled)}; choose one with --sheet")
    return filled[0]


def cell_text(value: object) -> str:
    return Typed(repr(value).removesuffix(".0")) if type(value) in (int, float) else str(value)


def shown_rows(sheet: CalamineSheet, merges: list[tuple[tuple[int, int], tuple[int, int]]]) -> Iterator[Row]:
    """A cell that is merged downwards holds for each of its rows."""
    left = sheet.start[1] if sheet.start else 0
    continued = defaultdict(list)
    for (top, column), (bottom, _) in merges:
        for row in range(top + 1, min(bottom, sheet.total_height) + 1):
            continued[row].append(column - left)
    above: list[str] = []
    for row, values in enumerate(sheet.iter_rows()):
        cells = list(map(cell_text, values))
        if any(cells):
            for column in continued[row]:
                if 0 <= column < len(above):
                    cells[column] = above[column]
            above = cells
        yield Row(row + 1, cells)


def workbook_sheet(path: Path, name: str | None) -> Sheet:
    try:
        check_declared_size(path)
        sheet = chosen_sheet(path, name)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise NettopoError(f"{path} is not a readable workbook ({error}); save it again, or as CSV") from error
    check_size(path, sheet.height - ROWS_ABOVE_THE_DATA, sheet.width, MAX_CELLS)
    return Sheet(shown_rows(sheet, sheet.merged_cell_ranges or []))
