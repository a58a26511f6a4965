"""`21.43 (5.71)` is a value and its spread, unless it stands under a heading such as "top-1 (top-5)"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from notes.evidence.tables.model import Cell, Column
from notes.evidence.tables.numbers import read_number

BRACKETED = re.compile(r"([^()]+)\(([^()]+)\)")
RANKED = re.compile(r"(top|@)[- ]?(\d+)", re.IGNORECASE)
SIBLINGS = [
    re.compile(rf"(?<![a-z])(?:{names})(?![a-z])", re.IGNORECASE)
    for names in (
        r"train|dev|val(?:id(?:ation)?)?|test",
        r"mean|median|best|worst|max|min",
        r"acc(?=uracy\b|\b)\w*|em|f1|auc|precision|recall|psnr|ssim|lpips|fid|bleu|rouge|ppl|perplexity|[wc]er|r?mse|mae",
        r"total|activ(?:e|ated)|trainable",
    )
]


def with_pairs_parted(cells: Sequence[Cell], columns: Sequence[Column]) -> tuple[Cell, ...]:
    return tuple(
        replace(cell, text=parted(cell.text, column.name)) for cell, column in zip(cells, columns, strict=True)
    )


def names_a_pair(heading: str) -> bool:
    """Whether its brackets hold a second thing of the same sort as the first, and not a unit or a remark."""
    for outside, inside in BRACKETED.findall(heading):
        for sort in (RANKED, *SIBLINGS):
            first, second = (set(sort.findall(text.lower())) for text in (outside, inside))
            if first and second - first:
                return True
    return False


def parted(text: str, heading: str) -> str:
    """The cell with a slash between its two numbers, where only the heading tells that they are two."""
    found = text.endswith(")") and BRACKETED.fullmatch(text)
    if not found or not names_a_pair(heading) or "±" in text:
        return text
    number = read_number(text)
    return f"{found[1].strip()} / {found[2].strip()}" if number and number.spread is not None else text
