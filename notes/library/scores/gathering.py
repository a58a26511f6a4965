"""Takes a table apart into series, whether it is a reader's grid or as the audit read it from the page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from notes.evidence.audit.model import PrintedTable
from notes.evidence.results.grid import Column, Grid, Row, from_table
from notes.evidence.tables import measures
from notes.evidence.tables.captions import first_sentence
from notes.evidence.tables.layout import CONDITION_MARK
from notes.evidence.tables.meaning import ColumnKind, Role, is_derived, usual_direction
from notes.evidence.tables.model import TableError
from notes.evidence.tables.swapping import swapped
from notes.evidence.tables.terms import Terms, about_paper
from notes.library.scores import conditions, names
from notes.library.scores.keys import MeasureKey
from notes.library.scores.series import Entry, Origin, Series, Source
from notes.passes.method.spread import Direction, Score
from readings.pdf.model import Box

# A bare "Top-1" whose scores all exceed this is an accuracy.
NO_ERROR_RATE = 60


@dataclass(frozen=True)
class Reporter:
    """A paper, with what tells its own rows and the years of the others."""

    source: Source
    title: str = ""
    abstract: str = ""
    references: Sequence[names.Listed] = ()

    @cached_property
    def terms(self) -> Terms:
        return Terms(about_paper(self.title, self.abstract))


def series_of_grid(
    grid: Grid, origin: Origin, reporter: Reporter, boxes: Mapping[str, Box | None] | None = None
) -> Iterator[Series]:
    """`boxes` are the places of a printed table's cells."""
    parts = _by_dataset(grid, origin.caption)
    for rows in parts.values():
        described = _described(grid, rows, origin.caption, reporter, is_one_part=len(parts) == 1)
        for column in (each for each in grid.metrics if each.name or each.metric):
            entries, absent = [], []
            for row, entry in zip(rows, described, strict=True):
                if score := grid.score(row, column):
                    cell, marks = f"{row.id}.{column.id}", entry.marks or _marks(row.cell(column).text)
                    cell, box = ("", boxes[cell]) if boxes else (cell, None)
                    entries.append(replace(entry, score=score, marks=marks, cell=cell, box=box))
                else:
                    absent.append((entry.name, entry.citation))
            if entries:
                direction = _direction(column, entries)
                metric, dataset = _measure(column, direction, rows[0], origin.caption)
                key = str(MeasureKey.of(metric, dataset, column.id))
                yield Series(reporter.source, origin, key, metric, dataset, direction, (*entries,), (*absent,))


def series_of_print(printed: PrintedTable, reporter: Reporter, digest: str = "") -> Iterator[Series]:
    """No reader has seen these, so only those count that name their metric and data set themselves."""
    is_across = printed.guesses.methods_across
    try:
        table = swapped(printed.table, printed.guesses.kinds) if is_across else printed.table
    except TableError:
        return
    grid = from_table(table, guesses=None if is_across else printed.guesses)
    boxes = {
        f"{row.id}.{column.id}": cell.box
        for row, line in zip(grid.rows, table.rows, strict=True)
        for column, cell in zip(grid.columns, line.cells, strict=True)
    }
    scored = grid.metrics
    found = measures.measures([each.name for each in scored], grid.caption, [row.method for row in grid.rows])
    named = tuple(column.measure[0] for column, measure in zip(scored, found, strict=True) if measure.metric)
    origin = Origin(printed.name, printed.label, grid.caption, printed.page, printed.box, digest)
    for series in series_of_grid(grid, origin, reporter, boxes):
        if series.metric.startswith(named) and series.measure.names_data and _names_methods(series):
            yield series


def _names_methods(series: Series) -> bool:
    """Not so where its rows are the values of a setting."""
    return any(entry.key or entry.is_own or entry.citation for entry in series.entries)


def _by_dataset(grid: Grid, caption: str) -> dict[str, list[Row]]:
    """Headings may part a table by data set, where its columns name none."""
    if all(MeasureKey.of(*column.measure).names_data for column in grid.metrics):
        return {"": grid.rows}
    parts = defaultdict(list)
    for row in grid.rows:
        parts[row.section if measures.in_section(row.section, caption) else ""].append(row)
    return parts


def _measure(column: Column, direction: Direction | None, row: Row, caption: str) -> tuple[str, str]:
    metric, dataset = column.measure
    if direction and measures.ONLY_TOP.fullmatch(metric):
        metric += " accuracy" if direction is Direction.UP else " error"
    if not MeasureKey.of(metric, dataset).names_data and (heading := measures.in_section(row.section, caption)):
        return metric, f"{heading.data} {dataset}".strip()
    return metric, dataset


def _direction(column: Column, entries: list[Entry]) -> Direction | None:
    """What is joined as an accuracy is read as one, unless the table's bold cells speak against that."""
    usual = None if is_derived(column.title) else usual_direction(column.measure[0])
    if measures.ONLY_TOP.fullmatch(column.measure[0]) and all(each.score.value > NO_ERROR_RATE for each in entries):
        usual = Direction.UP
    return column.better or (usual if column.guessed_direction in (None, usual) else None)


def _described(grid: Grid, rows: list[Row], caption: str, reporter: Reporter, *, is_one_part: bool) -> list[Entry]:
    """All that the rows' entries have in common, whatever the column."""
    details = [each for each in grid.columns if each.kind is ColumnKind.DETAIL]
    details = [each for each in details if not conditions.PROVENANCE.search(each.name)]
    sizes = (each for each in grid.columns if each.kind is ColumnKind.COST and conditions.PARAMETERS.search(each.name))
    size = next(sizes, None)
    sections = defaultdict(set)
    for row in rows:
        sections[row.method].add(row.section)
    general = conditions.of_table(caption, (f"{row.method} {row.section}" for row in rows))
    is_ablation = conditions.ABLATION.search(first_sentence(caption))
    named_as_own = reporter.terms.naming([row.method for row in rows])
    entries = []
    for at, row in enumerate(rows):
        name = names.bare_name(row.method) or grid.labels[row.id]
        headed = conditions.of_section(row.section) if is_one_part else set()
        said = general | (headed or ({row.section} if len(sections[row.method]) > 1 else set()))
        said |= {f"{each.title}: {text}" for each in details if (text := row.cell(each).text.strip("-–— "))}
        setting = tuple(sorted(filter(None, said)))
        citation = names.citation_in(row.printed_as or row.method, names.bare_name(row.method))
        reference = names.reference_for(citation, reporter.references)
        is_own = _is_own(grid, row, is_named_so=at in named_as_own, is_cited=bool(citation))
        entry = Entry(
            name=name,
            # The rows of an ablation are named after what they change.
            key="" if is_ablation and not (is_own or citation) else names.key_of(name, setting),
            score=Score(Decimal()),
            conditions=setting,
            role=grid.role_of(row),
            is_own=is_own,
            titled=names.name_in_title(reporter.title) if is_own and names.OURS.fullmatch(name) else "",
            marks=_marks(row.printed_as),
            size=conditions.size_of(name, row.cell(size).number if size else None, size.heading if size else ""),
            citation=citation,
            cited_year=(reference and reference.year) or names.cited_year(citation),
        )
        entries.append(entry)
    return _keyed(entries, [row.cell(size).text if size else "" for row in rows])


def _keyed(entries: list[Entry], sizes: list[str]) -> list[Entry]:
    """Rows of one name and setting differ in size or in some way that is not known, so none of them is joined."""
    counts = Counter(entry.key for entry in entries)
    labels = Counter(entry.label for entry in entries)
    sized = Counter(zip((entry.label for entry in entries), sizes, strict=True))
    keyed = []
    for number, (entry, size) in enumerate(zip(entries, sizes, strict=True), 1):
        mark = size if size and sized[entry.label, size] == 1 else f"row {number}"
        setting = (*entry.conditions, mark) if labels[entry.label] > 1 else entry.conditions
        keyed.append(replace(entry, key=entry.key if counts[entry.key] == 1 else "", conditions=setting))
    return keyed


def _is_own(grid: Grid, row: Row, *, is_named_so: bool, is_cited: bool) -> bool:
    if role := grid.role_of(row):
        return role in (Role.PROPOSED, Role.ABLATION)
    return not is_cited and (is_named_so or bool(names.OURS.search(f"{row.method} {row.section}")))


def _marks(text: str) -> str:
    return "".join(CONDITION_MARK.findall(text))
