"""Rows of plain text as CSV, Markdown or booktabs, in which every cell stays text."""

import csv
import io
import re
from collections.abc import Sequence

from pylatexenc.latexencode import UnicodeToLatexEncoder

from notes.evidence.tables.numbers import LOWERED, read_cell

Rows = Sequence[Sequence[str]]

PLAIN_NUMBER = re.compile(r"[-−+]?\d*\.?\d+(?:[eE][-+]?\d+)?%?")
MARKDOWN_SPECIAL = re.compile(r"[\\`*|$]|(?<![^\W_])_|_(?![^\W_])|~(?=~)")
# A backslash before a bracket would open a formula, so these are written as entities.
MARKDOWN_OPENER = re.compile(r"\[(?=[\[^!])|\](?=[(\[:])|\^(?=\[)|([=%])(?=\1)")
LATEX = UnicodeToLatexEncoder(replacement_latex_protection="braces-all", unknown_char_warning=False)


def to_csv(rows: Rows) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_spreadsheet_safe(cell) for cell in row] for row in rows)
    return out.getvalue()


def to_markdown(rows: Rows) -> str:
    """The first row is the header."""
    escaped = [[markdown_safe(cell) for cell in row] for row in rows]
    widths = [min(max(3, *map(len, column)), 40) for column in zip(*escaped, strict=True)]
    shapes = list(zip(widths, _numeric_columns(rows), strict=True))
    lines = [
        [
            cell.rjust(width) if numeric else cell.ljust(width)
            for cell, (width, numeric) in zip(row, shapes, strict=True)
        ]
        for row in escaped
    ]
    lines.insert(1, ["-" * (width - 1) + (":" if numeric else "-") for width, numeric in shapes])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def to_booktabs(rows: Rows) -> str:
    """The first row is the header. Columns of long prose wrap."""
    longest = [max(map(len, column)) for column in zip(*rows, strict=True)]
    width = f"p{{{0.8 / len(longest):.2f}\\linewidth}}"
    types = (
        "r" if numeric else width if length > 45 else "l"
        for numeric, length in zip(_numeric_columns(rows), longest, strict=True)
    )
    head, *body = (" & ".join(map(latex_safe, row)) + r" \\" for row in rows)
    lines = [rf"\begin{{tabular}}{{{''.join(types)}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
    return "\n".join([*lines, "\\end{tabular}\n"])


def markdown_safe(text: str) -> str:
    escaped = MARKDOWN_SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))
    escaped = re.sub(r"&(?=#?\w+;)", "&amp;", escaped).replace("<", "&lt;")
    return MARKDOWN_OPENER.sub(lambda found: f"&#{ord(found[0])};", escaped)


def latex_safe(text: str) -> str:
    pieces = re.split("([⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)", " ".join(text.split()))
    latex = "".join(
        rf"\textsuperscript{{{piece.translate(LOWERED)}}}" if place % 2 else LATEX.unicode_to_latex(piece)
        for place, piece in enumerate(pieces)
    ).replace("|", r"{\textbar}")
    # After a row's end, a bracket or a star would be taken for an argument of it.
    return "{}" + latex if latex.startswith(("[", "*")) else latex


def _spreadsheet_safe(text: str) -> str:
    if PLAIN_NUMBER.fullmatch(text):
        return text.replace("−", "-")
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) or text.startswith(("\t", "\r")) else text


def _numeric_columns(rows: Rows) -> list[bool]:
    filled = ([cell for cell in column[1:] if cell] for column in zip(*rows, strict=True))
    return [sum(bool(read_cell(cell).numbers) for cell in cells) * 2 > len(cells) for cells in filled]
