"""Puts a symbol into a summary's notation table, and changes nothing else of the text."""

import re

from notes.evidence.critique.blocks import Block, Kind
from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import parse
from notes.evidence.critique.symbols import notation, notation_columns
from notes.evidence.summaries.weaving import Addition, Noun, Passage, weave
from notes.passes.highlights.places import line_as_markdown
from notes.writing.markup import lines

HEAD = "| Symbol | Meaning |\n| --- | --- |"
_BARS = {"|": r"\vert{}", r"\|": r"\Vert{}"}
_TEXT_OR_BAR = re.compile(r"\\text\w{0,2}\{[^{}]*\}|\\.|\|")
_SPELLING = re.compile(r"[${}\s]")


def with_symbol(body: str, term: str, meaning: str) -> str:
    """Both are lines. A symbol or abbreviation that the notation explains already is left as it is."""
    document = parse(body)
    if _key(term) in map(_key, notation(document)):
        return body
    cells = _cell(term), _cell(meaning)
    tables = [block for block in document.all_blocks if block.kind is Kind.TABLE and block.part is Part.NOTATION]
    table = next((each for each in tables if _has_room(each)), None)
    if table is None:
        markdown = f"{HEAD}\n| {' | '.join(cells)} |"
        return weave(body, [Addition(Passage("", Part.NOTATION, Noun("a symbol"), markdown), markdown)])
    text = body.split("\n")
    end = table.line - 1 + len(table.lines)
    # The template's table comes with a blank row.
    start = end - 1 if not text[end - 1].strip("| \t") else end
    text[start:end] = [_row(table, cells)]
    return "\n".join(text)


def _has_room(table: Block) -> bool:
    return notation_columns(table)[0][1] < len(table.rows[0].cells)


def _row(table: Block, cells: tuple[str, str]) -> str:
    filled = dict(zip(notation_columns(table)[0], cells, strict=True))
    row = [filled.get(column, "") for column in range(len(table.rows[0].cells))]
    return "\t".join(row) if table.tabbed else f"| {' | '.join(row)} |"


def _cell(line: str) -> str:
    """It has no bare bar, which ends a cell in other programs even within a formula."""
    line = lines.ATOM.sub(lambda atom: _without_bars(atom[0]), " ".join(line.split()))
    return line_as_markdown(line).replace("|", r"\|")


def _without_bars(tex: str) -> str:
    return _TEXT_OR_BAR.sub(lambda found: _BARS.get(found[0]) or found[0].replace("|", r"\textbar{}"), tex)


def _key(tex: str) -> str:
    return _SPELLING.sub("", _without_bars(tex))
