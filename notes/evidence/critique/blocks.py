"""Cuts a masked text into headings, paragraphs, list items and tables, whether it is Markdown or plain text.

The patterns for Markdown are the renderer's own. The rest guesses at the blocks of a text that has no marks.
"""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from notes.evidence.critique.masking import FILLER
from notes.evidence.critique.parts import BORROWED, Part, part_titled, split_number
from notes.writing.markup.blocks import HEADING, LIST_MARK, LIST_UNDER_PROSE, RULE, TABLE_RULE, UNDERLINE

# Headings without `#` rank below all that have one.
BOLD, BARE, RUN_IN = 7, 8, 9
LONGEST_HEADING = 90

_BOLD_LINE = re.compile(r"(?:\d[.)]?\s+)?(\*\*|__)[^*_]+\1:?$")
_RUN_IN = re.compile(r"[*_]{0,2}([\w;.) ]{5,32}?)(?:[*_]{0,2} ?[:.—–]|\*\* -)[*_]{0,2}\s+(?=\S)")
_BULLETS = "•◦▪–"  # a word processor's
_ITEM = re.compile(rf"(?:{LIST_MARK}|[{_BULLETS}])(?:\s+|$)")


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    QUOTE = auto()
    TABLE = auto()


@dataclass
class Row:
    line: int
    cells: list[str]


@dataclass
class Block:
    kind: Kind
    line: int
    lines: list[str]
    level: int = 0  # of a heading
    rows: list[Row] = field(default_factory=list)  # of a table, header first
    tabbed: bool = False
    part: Part | None = None
    paragraph: int = 0  # shared by the blocks that read as one paragraph, such as "where:" and its list

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def split_blocks(lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    marked = _parts_with_marked_headings(lines)
    open_block: Block | None = None
    index = _front_matter_length(lines)
    while index < len(lines):
        line, number = lines[index].strip(), index + 1
        following = lines[index + 1] if index + 1 < len(lines) else ""
        if not line or RULE.match(line) or UNDERLINE.match(line):
            open_block = None
        elif heading := _heading(lines[index], following, number, marked, open_block):
            blocks.append(heading)
            open_block = None
        elif table := _table(lines, index):
            blocks.append(table)
            open_block = None
            index += len(table.lines) - 1
        elif label := _run_in_label(line, marked, starts_block=open_block is None):
            open_block = Block(Kind.PARAGRAPH, number, [line[label.end() :]])
            blocks += [Block(Kind.HEADING, number, [label[1]], level=RUN_IN), open_block]
        elif item := _item(line, open_block):
            blocks.append(open_block := Block(Kind.ITEM, number, [line[item.end() :]]))
        elif open_block and (open_block.kind is Kind.QUOTE or not line.startswith(">")):
            open_block.lines.append(line.lstrip("> "))
        else:
            kind = Kind.QUOTE if line.startswith(">") else Kind.PARAGRAPH
            blocks.append(open_block := Block(kind, number, [line.lstrip("> ")]))
        index += 1
    return blocks


def _front_matter_length(lines: list[str]) -> int:
    if len(lines) > 2 and lines[0].strip() == "---" and re.match(r"\w+:", lines[1]):
        return next((index + 1 for index in range(1, len(lines)) if lines[index].strip() == "---"), 0)
    return 0


def _parts_with_marked_headings(lines: list[str]) -> set[Part | None]:
    """Once a part has a `#` heading, a bare line with its name is an ordinary line or list item."""
    headings = (HEADING.match(line.expandtabs(4)) for line in lines if line.startswith("#"))
    return {part_titled(split_number(found["header"])[1]) for found in headings if found} - {None}


def _heading(raw: str, following: str, number: int, marked: set[Part | None], open_block: Block | None) -> Block | None:
    if raw.startswith("#") and (found := HEADING.match(raw.expandtabs(4))):
        return Block(Kind.HEADING, number, [found["header"].strip()], level=len(found["level"]))
    line = raw.strip()
    # The page sets a sentence right above a rule as a heading, but it still counts as written in its part.
    is_sentence = line.endswith(".") or len(line) > LONGEST_HEADING
    if open_block is None and UNDERLINE.match(following) and not (is_sentence or _ITEM.match(line)):
        return Block(Kind.HEADING, number, [line], level=1 if "=" in following else 2)
    if len(line) > LONGEST_HEADING or "|" in line or line.startswith(("- ", "* ", "+ ", "•", ">", FILLER)):
        return None
    count, title = split_number(line)
    part = part_titled(title)
    if "\t" in line and (not count or line.count("\t") > 1 or not part):
        return None
    bold = bool(_BOLD_LINE.match(line))
    has_content = bool(re.search(r"[:–—] ?\S| - ", title)) and (not count or part in (Part.VERDICT, Part.ABSTRACT))
    is_sentence = len(title.split()) > 5 and (not count or line.endswith("."))
    is_wrapped_prose = not count and line[0].islower() and open_block is not None and line.endswith(".")
    if has_content or is_sentence or is_wrapped_prose:
        return None
    named = (part and part not in marked) or BORROWED.fullmatch(title)
    # "3 Residual blocks": a number without a dot, which no list has, and then a title of the writer's own.
    numbered = not marked and re.match(r"\d(?:\.\d)*\.? +[A-Z]" if "." in count else r"[1-7] +[A-Z][A-Za-z]", line)
    if named or (bold and count) or (numbered and line[-1] not in ".,;" and _stands_apart(title, open_block)):
        return Block(Kind.HEADING, number, [" ".join(line.split())], level=BOLD if bold else BARE)
    return None


def _stands_apart(title: str, open_block: Block | None) -> bool:
    ends_paragraph = open_block is None or open_block.lines[-1].endswith((".", "?", "!"))
    return ends_paragraph and len(title.split()) <= 8 and not re.search(r"[.,;]", title)


def _run_in_label(line: str, marked: set[Part | None], *, starts_block: bool) -> re.Match[str] | None:
    """The label of "Verdict: yes, because…", where the part's heading and its text share a line."""
    label = _RUN_IN.match(line)
    if not label or (part := part_titled(split_number(label[1])[1])) is None or part in marked:
        return None
    return label if part in (Part.VERDICT, Part.ABSTRACT) or (starts_block and not marked) else None


def _item(line: str, open_block: Block | None) -> re.Match[str] | None:
    item = _ITEM.match(line)
    if item and open_block and open_block.kind is Kind.PARAGRAPH and line[0] not in _BULLETS:
        return item if LIST_UNDER_PROSE.match(line.expandtabs(4)) else None
    return item


def _table(lines: list[str], start: int) -> Block | None:
    first = lines[start]
    second = lines[start + 1] if start + 1 < len(lines) else ""
    if "|" in first and "|" in second and (first.lstrip().startswith("|") or TABLE_RULE.match(second)):
        separator = "|"
    elif _is_tabbed(first) and _is_tabbed(second):
        separator = "\t"
    else:
        return None
    table = Block(Kind.TABLE, start + 1, [], tabbed=separator == "\t")
    for index in range(start, len(lines)):
        line = lines[index]
        if separator not in line or not line.strip() or (table.tabbed and _is_tabbed_heading(line)):
            break
        cells = [cell.strip() for cell in line.split("\t")] if table.tabbed else _piped_cells(line)
        table.lines.append(line)
        if not table.rows or not TABLE_RULE.match(line.replace("\t", "|")):
            table.rows.append(Row(index + 1, cells))
    return table


def _is_tabbed(line: str) -> bool:
    """A tab between two cells; not the indent of a paragraph, nor the gap after a bullet or a heading's number."""
    return "\t" in line.strip() and not re.match(r"\s*(?:[-*+•◦▪]|\d+[.)])\t", line) and not _is_tabbed_heading(line)


def _is_tabbed_heading(line: str) -> bool:
    return bool(re.fullmatch(r"\d\.?\t[^\t]+", line.strip()) and part_titled(split_number(line)[1]))


def _piped_cells(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))]
