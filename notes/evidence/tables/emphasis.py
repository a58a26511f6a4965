"""Whether a cell written in LaTeX, Markdown or HTML is set in bold or underlined."""

import re
from collections.abc import Callable

from notes.evidence.tables.model import Cell
from notes.evidence.tables.plain import GROUP

BOLD = re.compile(
    rf"\\(?:textbf|mathbf|bm|boldsymbol|pmb)\s*({GROUP}|\w)|\\(?:bf|bfseries|boldmath)(?![a-zA-Z])((?:[^{{}}]|{GROUP})*)"
    r"|\*\*(?=\S)(.+?)\*\*|__(?=\S)(.+?)__|<(?:b|strong)>(.*?)</(?:b|strong)>",
    re.DOTALL,
)
UNDERLINED = re.compile(
    rf"\\(?:underline|uline|ul)\s*({GROUP})|\\ul\s((?:[^{{}}]|{GROUP})*)|<(?:u|ins)>(.*?)</(?:u|ins)>", re.DOTALL
)


def styled_cell(source: str, printed: Callable[[str], str]) -> Cell:
    """`printed` gives the plain text of some source. A cell has the type of its first word or number."""
    text = printed(source)

    def is_set(style: re.Pattern[str]) -> bool:
        found = style.search(source)
        inside = _letters(printed(found[found.lastindex or 0])) if found else ""
        return bool(inside) and _letters(text).startswith(inside)

    return Cell(text, bold=is_set(BOLD), underlined=is_set(UNDERLINED))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
