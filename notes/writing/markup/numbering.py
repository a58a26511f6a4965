"""Numbers the rows of a displayed formula as LaTeX does, and writes each number into its row as a `\\tag`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

NUMBERED = "equation|align|alignat|flalign|eqnarray|gather|multline"
ARGUMENT = r"\{((?:[^{}]|\{[^{}]*+\})*+)\}"
_WHOLE = re.compile(rf"\\begin\{{({NUMBERED})(\*?)\}}(.*)\\end\{{\1\2\}}([\s.,;]*)", re.DOTALL)
_MARK = re.compile(rf"\\(tag\*?|label)\s*(?:{ARGUMENT}|([0-9]))|\\(nonumber|notag)(?![A-Za-z])|\\.", re.DOTALL)
_STRUCTURE = re.compile(r"\\(?:begin|end)(?![A-Za-z])|\\\\\*?(?:\[[^\[\]]{0,20}\])?|\\.|[{}]", re.DOTALL)
_NESTING = {"{": 1, r"\begin": 1, "}": -1, r"\end": -1}
# KaTeX knows no others.
_BY_ROW = {"align": "align", "flalign": "align", "eqnarray": "align", "alignat": "alignat", "gather": "gather"}
_MIDDLE_COLUMN = re.compile(r"&([^&]{0,30})&")


class TwoTags(ValueError):
    pass


@dataclass(frozen=True)
class Number:
    tex: str  # what stands in its tag
    labels: tuple[str, ...]
    line: int  # within the formula, from 0
    starred: bool = False

    @property
    def tag(self) -> str:
        return rf"\tag{'*' * self.starred}{{{self.tex}}}"


def numbered(tex: str, counter: Iterator[int]) -> tuple[str, list[Number]]:
    """The formula with no label and no automatic number left in it. Between `$$`, a label asks for a number."""
    whole = _WHOLE.fullmatch(tex)
    name, body = (whole[1], whole[3] + whole[4].strip()) if whole else ("", tex)
    written, numbers, line = "", [], 0
    for row, ending in rows(body) if name in _BY_ROW else [(body, "")]:
        marks = [mark for mark in _MARK.finditer(row) if mark.lastindex]
        maths = without_numbering(row)
        at = line + row.count("\n", 0, marks[0].start() if marks else len(row) - len(row.lstrip()))
        line += row.count("\n")
        counts = not whole[2] and bool(maths.strip()) if whole else any(mark[1] == "label" for mark in marks)
        number = _number(marks, counter if counts else None, at)
        if name == "eqnarray":
            maths = _MIDDLE_COLUMN.sub(r"&\1 ", maths, count=1)
        elif name == "multline":
            maths = rf"\begin{{gathered}}{maths}\end{{gathered}}"
        written += (f"{maths.rstrip()} {number.tag}{' ' * bool(ending)}" if number else maths) + ending
        numbers += [number] if number else []
    if name in _BY_ROW:
        written = rf"\begin{{{_BY_ROW[name]}*}}{written}\end{{{_BY_ROW[name]}*}}"
    return written.strip(), numbers


def without_numbering(tex: str) -> str:
    return _MARK.sub(lambda mark: " " if mark.lastindex else mark[0], tex)


def rows(tex: str) -> list[tuple[str, str]]:
    r"""Each row with the `\\` that ends it. The rows of a matrix or a group within do not count."""
    found, start, depth = [], 0, 0
    for token in _STRUCTURE.finditer(tex):
        depth += _NESTING.get(token[0], 0)
        if token[0].startswith(r"\\") and not depth:
            found.append((tex[start : token.start()], token[0]))
            start = token.end()
    return [*found, (tex[start:], "")]


def _number(marks: list[re.Match[str]], counter: Iterator[int] | None, line: int) -> Number | None:
    labels = tuple((mark[2] or mark[3] or "").strip() for mark in marks if mark[1] == "label")
    tags = [mark for mark in marks if mark[1] in ("tag", "tag*")]
    if len(tags) > 1:
        raise TwoTags(r"One equation can have only one \tag. To number several rows, use align.")
    if tags:
        return Number((tags[0][2] or tags[0][3] or "").strip(), labels, line, starred=tags[0][1] == "tag*")
    if counter is None or any(mark[4] for mark in marks):
        return None
    return Number(str(next(counter)), labels, line)
