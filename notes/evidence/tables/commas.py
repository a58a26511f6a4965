"""Whether a table's commas mark decimals or thousands. One cell cannot tell, so the table decides as a whole."""

import re
from dataclasses import replace

from notes.evidence.tables.model import Cell

NUMERAL = re.compile(r"(?<![\w.,])\d[\d.,]*\d")
EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
DECIMAL_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+|[1-9]\d{0,2}(?:\.\d{3}){2,}")


def with_decimal_points(rows: list[list[Cell]], *, semicolons: bool) -> tuple[list[list[Cell]], list[str]]:
    """The cells with points for decimal marks, and a warning where the table left that in doubt."""
    columns = [
        [numeral for cell in column if _is_numeric(cell) for numeral in NUMERAL.findall(cell.text)]
        for column in zip(*rows, strict=True)
    ]
    marks = [set(map(_decimal_mark, numerals)) - {""} for numerals in columns]
    used = set().union(*marks)
    warnings = []
    if semicolons and not used and (example := next((each for row in columns for each in row if "," in each), None)):
        used = {","}
        warnings.append(f"“{example}” was read as {example.replace(',', '.')}, as is usual in files with semicolons.")
    if "," not in used or ("." in used and not semicolons):
        return rows, warnings
    return [[_converted(cell, "." not in own) for cell, own in zip(row, marks, strict=True)] for row in rows], warnings


def _decimal_mark(numeral: str) -> str:
    """Empty where the numeral does not tell."""
    if numeral.isdigit() or EITHER.fullmatch(numeral):
        return ""
    return "," if DECIMAL_COMMA.fullmatch(numeral) else "."


def _converted(cell: Cell, doubtful_too: bool) -> Cell:
    def convert(numeral: re.Match[str]) -> str:
        mark = _decimal_mark(numeral[0]) or ("," if doubtful_too else ".")
        return numeral[0].replace(".", "").replace(",", ".") if mark == "," else numeral[0]

    return replace(cell, text=NUMERAL.sub(convert, cell.text)) if _is_numeric(cell) else cell


def _is_numeric(cell: Cell) -> bool:
    return bool(re.match(r"[-−+~≈<>$€£( ]*\d", cell.text))
