"""Turns a summary pasted as plain text into Markdown. Markdown passes through as it is."""

import re

from notes.evidence.critique.blocks import BARE, BOLD, RUN_IN, Block, Kind
from notes.evidence.critique.masking import FILLER, unify_line_ends, unindent
from notes.evidence.critique.parts import split_number
from notes.evidence.critique.summary import parse
from notes.writing.markup.limits import check_limits
from notes.writing.markup.scanner import segments

_BULLET = re.compile(r"^(\s*)[•◦▪][ \t]*")


def to_markdown(pasted: str) -> str:
    """Marks bare headings, rules tab-separated tables and parts one-line paragraphs. No word is changed."""
    check_limits(pasted)
    source = unindent(unify_line_ends(pasted))
    summary = parse(source)
    lines = source.split("\n")
    is_plain = any(heading.level == BARE for heading in summary.headings.values())
    for block in summary.all_blocks:
        first = block.line - 1
        if block.kind is Kind.HEADING and block.level in (BOLD, BARE):
            lines[first] = f"\n{_marks(block)} {_title(lines[first])}\n"
        elif block.kind is Kind.HEADING and block.level == RUN_IN and block.part:
            lines[first] = f"\n## {_title(block.text)}\n\n{_after_label(lines[first], block.text)}"
        elif block.tabbed:
            _rule_table(block, lines)
        elif block.kind is Kind.ITEM:
            lines[first] = _BULLET.sub(r"\1- ", lines[first])
        elif block.kind is Kind.PARAGRAPH and is_plain:
            _part_paragraphs(block, lines)
    return _join(lines)


def _marks(heading: Block) -> str:
    return "###" if "." in split_number(heading.text)[0] else "##"


def _title(line: str) -> str:
    title = " ".join(line.replace("**", "").replace("__", "").split()).lstrip("# ").rstrip(":")
    return re.sub(r"[A-Za-z]{2,}.*", lambda words: words[0].capitalize(), title) if title.isupper() else title


def _after_label(line: str, label: str) -> str:
    rest = re.sub(r"^[*_]{0,2} ?[-:.—–][*_]{0,2}\s*", "", line.partition(label)[2]) or line
    return f"**{rest}" if rest.count("**") % 2 else rest


def _rule_table(table: Block, lines: list[str]) -> None:
    width = max(len(row.cells) for row in table.rows)
    for row in table.rows:
        cells = [_escape_bars(cell.strip()) for cell in lines[row.line - 1].split("\t")]
        lines[row.line - 1] = f"| {' | '.join(cells + [''] * (width - len(cells)))} |"
    lines[table.line - 1] = f"\n{lines[table.line - 1]}\n|{' --- |' * width}"
    lines[table.rows[-1].line - 1] += "\n"


def _escape_bars(cell: str) -> str:
    return "".join(
        span.content.replace("|", "\\|") if span.kind == "prose" else cell[span.start : span.end]
        for span in segments(cell)
    )


def _part_paragraphs(block: Block, lines: list[str]) -> None:
    """Text copied from a page has a line for each paragraph; text wrapped by hand breaks in mid-sentence."""
    if (
        all(line.rstrip('*"”)').endswith((".", "?", "!", ":")) for line in block.lines[:-1])
        and FILLER not in block.text
    ):
        for index in range(block.line - 1, block.line + len(block.lines) - 2):
            lines[index] += "\n"


def _join(lines: list[str]) -> str:
    """Joins the lines, leaving out each blank line that was added beside one that is already there."""
    joined: list[str] = []
    spaced = False
    for line in lines:
        if line.startswith("\n") and (not joined or not joined[-1].strip() or spaced):
            line = line[1:]
        if line.strip() or not spaced:
            joined.append(line)
        spaced = line.endswith("\n")
    return "\n".join(joined)
