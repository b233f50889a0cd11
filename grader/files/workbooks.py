"""Reads an .xlsx workbook as the text that its cells show."""

import io
import re
import warnings
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any

from grader.errors import GraderError

_QUOTED = re.compile(r'"[^"]*"|\\.|\[[^]]*]')


def read_sheets(path: Path, data: bytes) -> dict[str, list[list[str]]]:
    """Return the rows of each visible sheet, by the sheet's title."""
    import openpyxl

    try:
        with warnings.catch_warnings():
            # They are about styles and extensions, which do not matter here.
            warnings.simplefilter("ignore")
            values = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
            formulas = openpyxl.load_workbook(io.BytesIO(data))
    except Exception:  # What a damaged file raises depends on where the damage is.
        raise GraderError(
            f"{path}: this cannot be read as an .xlsx workbook. Save it as .xlsx or as CSV."
        ) from None
    sheets = {}
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            written = formulas[sheet.title]
            sheets[sheet.title] = [
                [_text(path, cell, written[cell.coordinate]) for cell in row]
                for row in sheet.iter_rows()
            ]
    return sheets


def _text(path: Path, cell: Any, written: Any) -> str:
    """Return the text that a cell shows. `written` is the same cell with its formula."""
    value = cell.value
    if value is None:
        # A formula whose result is an empty string has the text type, so it is not refused.
        if written.data_type == "f" and cell.data_type == "n":
            raise GraderError(
                f"{path}, cell {cell.coordinate}: this formula has no saved result. "
                "Open the file in a spreadsheet, and save it."
            )
        return ""
    codes = _QUOTED.sub("", cell.number_format).lower()
    if isinstance(value, datetime):
        # A date alone means the end of the day, and must not be read as its midnight.
        is_date = value.time() == time() and "h" not in codes
        return str(value.date() if is_date else value.replace(microsecond=0))
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    # A spreadsheet shows 15 digits, which hides the error of binary fractions.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if "%" in codes:
        return f"{(number * 100).normalize():f}%"
    return f"{number:f}".zfill(len(codes) if re.fullmatch("0+", codes) else 0)
