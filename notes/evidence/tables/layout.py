"""Finds the header, the methods and the headings in a grid of cells, whatever format it came from."""

import re
from itertools import groupby

from notes.evidence.tables.commas import with_decimal_points
from notes.evidence.tables.model import LEVELS, Cell, Column, Grid, Row, Table, TableError, check_size
from notes.evidence.tables.numbers import read_cell
from notes.evidence.tables.pairs import with_pairs_parted
from notes.passes.method.spread import Direction

MAX_LEVELS = 4
ROW_NUMBERS = ("", "#", "no.", "id", "index", "row", "rank")
DIRECTION_MARKS = {
    Direction.UP: re.compile(r"[↑⬆⇑▲]\ufe0f?|(?:higher|larger|more)(?: is)? better", re.IGNORECASE),
    Direction.DOWN: re.compile(r"[↓⬇⇓▼]\ufe0f?|(?:lower|smaller|less)(?: is)? better", re.IGNORECASE),
}
YEAR = r"(?:19|20)\d\d[a-z]?"
CITED_AS = (
    r"\[[\d,;–\- ]*\]",
    r"\[[A-Z][A-Za-z]{1,4}\+?\d\d[a-z]?\]",
    rf"[(\[](?:[a-z]{{2,3}} ){{0,2}}[^\W\da-z][^()\[\]]*(?:[,.]|(?: and| &) \S+) {YEAR}(?:[,;] ?[a-z])*[)\]]",
    # After a method's name, but not where the authors are the name.
    rf"(?<=\S)(?<!\b[Dd]e|\bof|\bby)(?<!\b[Vv]an|\bde[nr])(?<!\bfrom) [A-Z][\w-]+ et al\.,? [(\[]?{YEAR}[)\]]?",
    rf"(?<=[^\s,]) [A-Z][a-z]+ (?:and|&) [A-Z][a-z]+ [(\[]{YEAR}[)\]]",
    rf"\([A-Z][a-z]{{3,}} {YEAR}\)",
    rf"[(\[]{YEAR}[)\]]",
)
CITATION = re.compile(rf"\s?(?:{'|'.join(CITED_AS)})")
# Says that a row or a number had conditions of its own.
CONDITION_MARK = re.compile(r"[†‡§¶*∗⋆♠♣♦♢♥◊⋄]")
NOTE_MARKS = re.compile(r"[†‡§¶♠♣♦♢♥◊⋄◦]|(?<=..)[*∗⋆]+(?=$|[\s)])|^[*∗⋆•▷▶∙·]+|\^[a-z](?!\w)")
TOTAL = re.compile(r"(?:grand )?totals?:?|sum:?", re.IGNORECASE)
METHOD_HEADING = re.compile(r"(?:method|model|system|approach|algorithm|architecture|name)s?(?: name)?", re.IGNORECASE)


def understand(grid: Grid) -> Table:
    rows = _without_empty(grid.rows)
    titles = _count_titles(rows)
    caption = grid.caption or " ".join(row[0].text for row in rows[:titles])
    rows = _without_empty(rows[titles:])
    if not rows or len(rows[0]) < 2:
        raise TableError("No table found. It needs a column of methods and at least one column beside it.")
    levels = _count_header_rows(rows, grid.rule_after and grid.rule_after - titles)
    header = [_filled(row) for row in rows[:levels]] if grid.has_spans else _unmerged(rows[:levels])
    body = [row for row in rows[levels:] if row not in rows[:levels] and any(cell.text.strip("-–—") for cell in row)]
    data = [row for row in body if not _is_heading(row)]
    if not data:
        raise TableError("The table has a header but no rows below it.")
    names = [_levels([row[place] for row in header]) for place in range(len(rows[0]))]
    label = _method_column(names, data)
    places = [place for place in range(len(names)) if place != label and not _is_filler(place, label, names, data)]
    check_size(len(data), len(places))
    values, warnings = with_decimal_points(
        [[row[place] for place in places] for row in data], semicolons=grid.semicolons
    )
    columns = tuple(named_column(names[place] or f"Column {number}") for number, place in enumerate(places, 1))
    found = tuple(
        Row(bare_label(name.text), with_pairs_parted(cells, columns), section, row[0].block - data[0][0].block, name)
        for (name, section), cells, row in zip(_labels(body, label), values, data, strict=True)
    )
    if TOTAL.fullmatch(found[-1].method):
        warnings.append(f"The row “{found[-1].method}” was read as a method. Remove it if it adds up the others.")
    return Table(named_column(names[label]).name or "Method", columns, found, caption, (*grid.warnings, *warnings))


def named_column(heading: str) -> Column:
    """`FID (↓)` is the column `FID`, in which lower is better."""
    heading = re.sub(r"\s?（([^（）]*)）", r" (\1)", heading)
    stated = [direction for direction, mark in DIRECTION_MARKS.items() if mark.search(heading)]
    for mark in DIRECTION_MARKS.values():
        heading = mark.sub("", heading)
    heading = re.sub(r"\s?[(\[][\s,]*[)\]]|[\s,]+(?=[)\]])|(?<=[(\[])[\s,]+", "", heading)
    name = LEVELS.join(filter(None, (bare_label(level) for level in heading.split(LEVELS))))
    return Column(name, stated[0] if len(stated) == 1 else None)


def bare_label(text: str) -> str:
    return " ".join(NOTE_MARKS.sub("", CITATION.sub("", text)).split()) or text.strip()


def _without_empty(rows: list[list[Cell]]) -> list[list[Cell]]:
    width = max(map(len, rows), default=0)
    padded = [row + [Cell()] * (width - len(row)) for row in rows if any(cell.text for cell in row)]
    used = [place for place in range(width) if any(row[place].text for row in padded)]
    return [[row[place] for place in used] for row in padded]


def _is_heading(row: list[Cell]) -> bool:
    """A row with one text that starts at the left edge, or stretches over all the other columns."""
    texts = [cell.text for cell in row if cell.text]
    spans_the_rest = len(row) > 2 and all(cell.joined for cell in row[2:]) and not _has_number(row[1])
    return len(texts) == 1 and (bool(row[0].text) or spans_the_rest)


def _count_titles(rows: list[list[Cell]]) -> int:
    return next((place for place, row in enumerate(rows) if any(cell.text for cell in row[1:])), len(rows))


def _has_number(cell: Cell) -> bool:
    return bool(read_cell(cell.text).numbers or re.fullmatch(r"[-−]?\d+,\d+(?:\W.*)?", cell.text))


def _count_header_rows(rows: list[list[Cell]], rule_after: int | None) -> int:
    first = [cell for cell in rows[0][1:] if cell.text]
    is_measured = all(map(_has_number, first)) and any(re.search(r"\d[.,]\d", cell.text) for cell in first)
    if is_measured and rows[0][0].text and not rule_after and not METHOD_HEADING.fullmatch(rows[0][0].text):
        return 0
    levels = 1
    while levels < min(MAX_LEVELS, len(rows) - 1) and _continues_header(rows, levels, rule_after):
        levels += 1
    return levels


def _continues_header(rows: list[list[Cell]], place: int, rule_after: int | None) -> bool:
    row, above = rows[place], rows[place - 1]
    texts = [cell for cell in row[1:] if re.search(r"[\w↑↓%]", cell.text)]
    if not texts or _is_heading(row) or row == rows[0]:
        return False
    unlabelled = not row[0].text or row[0] == above[0]
    under_a_group = any(cell.text and not upper.text for cell, upper in zip(row[1:], above[1:], strict=True))
    if not any(map(_has_number, texts)):
        return unlabelled or under_a_group
    if rule_after and place < rule_after <= MAX_LEVELS:
        return unlabelled or (under_a_group and any(cell.joined for cell in above))
    is_whole = not any(re.search(r"\d[.,]\d", cell.text) for cell in texts)
    return is_whole and under_a_group and (unlabelled or not above[0].text)


def _filled(row: list[Cell]) -> list[str]:
    texts: list[str] = []
    for cell in row:
        texts.append(texts[-1] if cell.joined and texts else cell.text)
    return texts


def _unmerged(header: list[list[Cell]]) -> list[list[str]]:
    """A spreadsheet's merged cell arrives as its text and then empty cells, above a lower level that goes on."""
    levels = [[cell.text for cell in row] for row in header]
    for depth, level in enumerate(levels[:-1]):
        for place in range(2, len(level)):
            same_group = all(upper[place] == upper[place - 1] for upper in levels[:depth])
            if not level[place] and same_group and levels[-1][place] and levels[-1][place - 1]:
                level[place] = level[place - 1]
    return levels


def _levels(texts: list[str]) -> str:
    """Under a name may stand its unit, or a dash for none."""
    lower = ["(%)" if text == "%" else text for text in texts[1:] if text.strip("-–—")]
    levels = texts[:1] + [text for text in lower if text != "(%)" or "%" not in texts[0]]
    joined = LEVELS.join(text for text, _ in groupby(filter(None, levels)))
    return joined.replace(f"{LEVELS}(", " (")


def _method_column(names: list[str], data: list[list[Cell]]) -> int:
    def is_text(place: int) -> bool:
        cells = [row[place] for row in data if row[place].text]
        return sum(map(_has_number, cells)) * 2 < len(cells)

    if is_text(0):
        return 0
    named = (place for place, name in enumerate(names) if METHOD_HEADING.fullmatch(name))
    is_rank = names[0].lower() in ROW_NUMBERS[1:] or _is_count([row[0] for row in data])
    return next(named, 1 if is_rank and len(names) > 2 and is_text(1) else 0)


def _is_count(cells: list[Cell]) -> bool:
    return any([cell.text for cell in cells] == [str(n + start) for n in range(len(cells))] for start in (0, 1))


def _is_filler(place: int, label: int, names: list[str], data: list[list[Cell]]) -> bool:
    """Row numbers before the methods, or a column that only a heading made use of."""
    cells = [row[place] for row in data]
    if place < label and names[place].lower() in ROW_NUMBERS and _is_count(cells):
        return True
    return not names[place] and not any(cell.text for cell in cells)


def _labels(body: list[list[Cell]], label: int) -> list[tuple[Cell, str]]:
    """Each data row's label and section. An empty label repeats the one above."""
    labels: list[tuple[Cell, str]] = []
    name, section = Cell(), ""
    for row in body:
        if _is_heading(row):
            section = "".join(cell.text for cell in row)
        else:
            name = row[label] if row[label].text else name
            labels.append((name, section))
    return labels
