"""Whether a table's commas mark decimals or thousands. One cell cannot tell, so the table decides as a whole."""

import re
from dataclasses import replace

from notes.tables.model import Cell

NUMERAL = re.compile(r"(?<![\w.,])\d[\d.,]*\d")
EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
DECIMAL_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d+|[1-9]\d{0,2}(?:\.\d{3}){2,}")


def with_decimal_points(rows: list[list[Cell]], *, semicolons: bool) -> tuple[list[list[Cell]], list[str]]:
    """The cells with points for decimal marks, and a warning where the table left that in doubt."""
    numerals = [numeral for row in rows for cell in row if _is_numeric(cell) for numeral in NUMERAL.findall(cell.text)]
    doubtful = [numeral for numeral in numerals if EITHER.fullmatch(numeral)]
    telling = [numeral for numeral in numerals if not EITHER.fullmatch(numeral) and not numeral.isdigit()]
    commas = any(map(DECIMAL_COMMA.fullmatch, telling))
    points = not all(map(DECIMAL_COMMA.fullmatch, telling))
    warnings = []
    if semicolons and not telling and (example := next((each for each in doubtful if "," in each), None)):
        commas = True
        warnings.append(f"“{example}” was read as {example.replace(',', '.')}, as is usual in files with semicolons.")
    if not commas or (points and not semicolons):
        return rows, warnings

    def convert(numeral: re.Match[str]) -> str:
        is_european = not points if EITHER.fullmatch(numeral[0]) else DECIMAL_COMMA.fullmatch(numeral[0])
        return numeral[0].replace(".", "").replace(",", ".") if is_european else numeral[0]

    return [
        [replace(cell, text=NUMERAL.sub(convert, cell.text)) if _is_numeric(cell) else cell for cell in row]
        for row in rows
    ], warnings


def _is_numeric(cell: Cell) -> bool:
    return bool(re.match(r"[-−+~≈<>$€£( ]*\d", cell.text))
