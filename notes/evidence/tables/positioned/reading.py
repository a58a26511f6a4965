"""Puts the steps together, and accounts for every number in the box."""

import re
from dataclasses import replace
from statistics import median

from notes.evidence.tables.commas import with_decimal_points
from notes.evidence.tables.layout import bare_label, named_column
from notes.evidence.tables.model import LEVELS, Cell, Row, Table, TableError, check_size
from notes.evidence.tables.pairs import with_pairs_parted
from notes.evidence.tables.positioned.body import Body, Strip
from notes.evidence.tables.positioned.columns import find_columns, is_running_text, nearest
from notes.evidence.tables.positioned.extent import CAPTION, table_lines
from notes.evidence.tables.positioned.header import Heading, read_header
from notes.evidence.tables.positioned.joining import join, unfolded
from notes.evidence.tables.positioned.lines import TICKS, Line, Phrase, Ruling, is_number, joined, read_lines
from notes.evidence.tables.positioned.naming import (
    is_ticked,
    is_wordy,
    label_columns,
    move_ungrouped_names,
)
from notes.evidence.tables.positioned.packed import unpacked
from notes.evidence.tables.positioned.panels import Panel, find_panels
from notes.evidence.tables.positioned.parts import Part, find_parts
from notes.evidence.tables.positioned.rows import read_body
from notes.evidence.tables.positioned.slanted import beside, slanted_phrases, with_slanted_names
from notes.evidence.tables.positioned.spanning import share_spanning, widen_centred
from notes.evidence.tables.positioned.words import Word, read_words, underlines
from readings.pdf.geometry import union
from readings.pdf.typeset import Typeset

MAX_PIECES = 20_000
NUMBER = re.compile(r"(?<!\S)[^\w\s]*\d")
NO_COLUMNS = "No columns could be told apart."
SENTENCES = "It holds sentences rather than numbers."
MIN_SENTENCE_WORDS = 12
MIN_NUMBER_SHARE = 0.15


def propose_table(typeset: Typeset) -> Table:
    """Raises `TableError`."""
    if len(typeset.pieces) > MAX_PIECES:
        raise TableError(f"This part of the page has over {MAX_PIECES:,} words, which is the limit for one table.")
    drawing = typeset.drawing
    under_words = underlines(typeset.pieces, drawing.across)
    words = read_words(typeset.pieces, under_words)
    if not words:
        raise TableError("There is no text in this part of the page: the table may be a picture.")
    rules = [rule for rule in drawing.across if rule not in under_words]
    size, extent = median(word.size for word in words), union(word.rect for word in words)
    ruling = Ruling(rules, drawing.down, drawing.strokes, drawing.shades, size, extent)
    slanted = slanted_phrases(drawing.slanted)
    reader = Reader(typeset, slanted)
    tables = [table for panel in find_panels(words, ruling) for table in reader.read(panel)]
    if not tables:
        raise TableError(NO_COLUMNS)
    table = join(tables)
    if _is_of_sentences(table):
        raise TableError(SENTENCES)
    everything = read_lines(words, ruling)
    check_size(len(table.rows), len(table.columns))
    values, warnings = with_decimal_points([list(row.cells) for row in table.rows], semicolons=False)
    left_out = _left_out([*everything, *(Line([each], each.baseline) for each in slanted)], reader.placed)
    found = tuple(replace(row, cells=tuple(cells)) for row, cells in zip(table.rows, values, strict=True))
    return replace(table, rows=found, warnings=(*left_out, *warnings))


def _is_of_sentences(table: Table) -> bool:
    """Examples and prompts are captioned as tables, and what looks like their columns is chance."""
    cells = [cell.text for row in table.rows for cell in row.cells if cell.text]
    texts = {*cells, *(row.method for row in table.rows), *(column.name for column in table.columns)}
    lengths = [len(text.split()) for text in texts]
    is_long = 2 * sum(length for length in lengths if length >= MIN_SENTENCE_WORDS) > sum(lengths)
    return is_long and sum(map(is_number, cells)) < MIN_NUMBER_SHARE * len(cells)


def _left_out(lines: list[Line], placed: set[Word]) -> list[str]:
    """Names each line that has a number which is nowhere in the table."""
    quoted, places = [], {word.rect for word in placed}
    for line in lines:
        lost = " ".join(word.text for phrase in line.phrases for word in phrase.words if word.rect not in places)
        if NUMBER.search(CAPTION.sub("", lost, count=1)):
            quoted.append(f"“{lost}”")
    return [f"This is not in the grid: {', '.join(quoted)}."] if quoted else []


class Reader:
    """Reads the parts of one table. `placed` are the words that have gone into a cell or a name."""

    def __init__(self, typeset: Typeset, slanted: list[Phrase]) -> None:
        self.typeset, self.slanted = typeset, slanted
        self.placed: set[Word] = set()
        self.title: str | None = None  # The first part's heading of names, which the whole table takes.

    def read(self, panel: Panel) -> list[Table]:
        lines = table_lines(with_slanted_names(unpacked(panel.lines), self.slanted), panel.ruling)
        if not lines:
            return []
        check_size(len(lines) // 2, max(len(line.phrases) for line in lines) // 2)
        ruling = replace(panel.ruling, extent=union(line.rect for line in lines))
        caption = panel.caption.text if panel.caption else ""
        parts = find_parts(lines, ruling)
        return [replace(table, caption=caption) for part in parts for table in self.read_part(part, ruling)]

    def read_part(self, part: Part, ruling: Ruling) -> list[Table]:
        header, sideways = part.header, beside(self.slanted, part.body, ruling)
        bands = find_columns(header, part.body, ruling)
        if bands and (outer := [each for each in sideways if each.rect.x1 < bands[0].x0]):
            bands.insert(0, union(each.rect for each in outer))
        if len(bands) < 2 or is_running_text([*header, *part.body], bands):
            return []
        body = read_body(part.body, bands, ruling)
        if not body.rows:
            return []
        for phrase in sideways:
            body.floating.setdefault(nearest(phrase.rect, bands), []).append(phrase)
        has_groups = len(bands) > 2 and is_wordy(body, 1) and any(0 not in row.cells for row in body.rows)
        headings = read_header(header, bands, 1 + has_groups, ruling)
        for place, phrase in body.late_names.items():
            headings[place] = Heading(bands[place], is_label=False, phrases=[phrase], name=phrase.text)
        groups, method = label_columns(body, [named_column(heading.name).name for heading in headings])
        if groups and method is not None:
            move_ungrouped_names(body, groups[-1], method)
        for place, band in enumerate(bands):
            is_group = place in groups
            share_spanning(body, place, band, ruling, is_label=is_group or place == method, is_group=is_group)
        widen_centred(body, headings, 0 if method is None else method + 1)
        return unfolded(self.table(body, headings, groups, method, ruling))

    def table(
        self, body: Body, headings: list[Heading], groups: list[int], method: int | None, ruling: Ruling
    ) -> Table:
        places = [at for at in range(len(headings)) if at != method and at not in groups]
        places = [at for at in places if headings[at].name or any(at in row.cells for row in body.rows)]
        columns = tuple(named_column(headings[at].name or f"Column {number}") for number, at in enumerate(places, 1))
        title = headings[method] if method is not None else None
        self.title = self.title if self.title is not None else title.name if title else ""
        for heading in [*(headings[at] for at in places), *([title] if title and title.name == self.title else [])]:
            self.placed.update(joined(heading.phrases).words)
        ticked = {
            at: named_column(headings[at].name).name.rpartition(LEVELS)[2] for at in places if is_ticked(body, at)
        }
        rows, block = [], 0
        for above, row in zip([body.rows[0], *body.rows], body.rows, strict=False):
            block += row.is_set_off or ruling.share(above.baseline, row.baseline) > 0.5
            label = self.cell(None if method is None else row.cells.get(method))
            sections = [self.cell(each).text for each in [row.heading, *map(row.cells.get, groups)] if each]
            section = LEVELS.join(bare_label(text) for text in sections if text != label.text)
            cells = tuple(self.cell(row.cells.get(at), covered=at in row.covered) for at in places)
            name = bare_label(label.text) if method is not None else _ticks(row, ticked)
            rows.append(Row(name, with_pairs_parted(list(cells), columns), section, block, label))
        if block == len(rows) - 1 > 1:  # A rule under every row sets none apart.
            rows = [replace(row, block=0) for row in rows]
        return Table((title and named_column(title.name).name) or "Method", columns, tuple(rows))

    def cell(self, phrase: Phrase | None, *, covered: bool = False) -> Cell:
        if not phrase:
            return Cell(joined=covered)
        self.placed.update(phrase.words)
        lead = phrase.lead
        return Cell(phrase.text, bold=lead.bold, underlined=lead.underlined, box=self.typeset.box(phrase.rect))


def _ticks(row: Strip, names: dict[int, str]) -> str:
    """A row of an ablation is known by what it has."""
    present = [name for at, name in names.items() if at in row.cells and row.cells[at].text in TICKS]
    return " + ".join(present) or f"without {', '.join(names.values())}"
