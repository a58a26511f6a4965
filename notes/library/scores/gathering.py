"""Takes a table apart into series, whether it is a reader's grid or as the audit read it from the page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from notes.evidence.audit.model import PrintedTable
from notes.evidence.results.grid import Column, Grid, Row, from_table
from notes.evidence.tables import measures, model
from notes.evidence.tables.captions import first_sentence
from notes.evidence.tables.layout import NOTE_MARKS
from notes.evidence.tables.meaning import ColumnKind, Role
from notes.library.scores import conditions, names
from notes.library.scores.keys import LONGEST_KEY, MeasureKey, compact
from notes.library.scores.series import Entry, Origin, Series, Source
from notes.passes.method.spread import Score
from readings.pdf.model import Box

SHOTS = re.compile(r"shots?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Reporter:
    """A paper, with what tells its own rows and the years of the others."""

    source: Source
    title: str = ""
    abstract: str = ""
    references: Sequence[names.Listed] = ()

    @cached_property
    def introduced(self) -> set[str]:
        return names.introduced_by(self.title, self.abstract)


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
                metric, dataset = _measure(column, rows[0], origin.caption)
                key = str(MeasureKey.of(metric, dataset, column.id))
                yield Series(reporter.source, origin, key, metric, dataset, column.better, (*entries,), (*absent,))


def series_of_print(printed: PrintedTable, reporter: Reporter, digest: str = "") -> Iterator[Series]:
    """No reader has seen these, so only those count that name their metric and data set themselves."""
    table = _with_methods_as_rows(printed.table)
    grid = from_table(table)
    boxes = {
        f"{row.id}.{column.id}": cell.box
        for row, line in zip(grid.rows, table.rows, strict=True)
        for column, cell in zip(grid.columns, line.cells, strict=True)
    }
    scored = grid.metrics
    found = measures.measures([each.name for each in scored], grid.caption, [row.method for row in grid.rows])
    named = {column.measure[0] for column, measure in zip(scored, found, strict=True) if measure.metric}
    origin = Origin(printed.name, printed.label, grid.caption, printed.page, printed.box, digest)
    for series in series_of_grid(grid, origin, reporter, boxes):
        if series.metric in named and series.measure.names_data and _names_methods(series):
            yield series


def _names_methods(series: Series) -> bool:
    """Not so where its rows are the values of a setting."""
    return any(entry.key or entry.is_own or entry.citation for entry in series.entries)


def _with_methods_as_rows(table: model.Table) -> model.Table:
    """Papers on language models put the methods across the top, and a row is then "MMLU (EM)"."""
    said = [measures.in_header(row.method) for row in table.rows]
    if sum(bool(each.metric and each.dataset) for each in said) * 2 <= len(said):
        return table
    shots = next((at for at, column in enumerate(table.columns) if SHOTS.search(column.name)), None)
    columns = []
    for row in table.rows:
        setting = row.cells[shots].text.strip("-–— ") if shots is not None else ""
        columns.append(model.Column(model.LEVELS.join(filter(None, [row.method, setting]))))
    rows = (
        model.Row(column.name.replace(model.LEVELS, " "), tuple(row.cells[at] for row in table.rows))
        for at, column in enumerate(table.columns)
        if at != shots
    )
    return model.Table("Method", tuple(columns), tuple(rows), table.caption)


def _by_dataset(grid: Grid, caption: str) -> dict[str, list[Row]]:
    """Headings may part a table by data set, where its columns name none."""
    if all(MeasureKey.of(*column.measure).names_data for column in grid.metrics):
        return {"": grid.rows}
    parts = defaultdict(list)
    for row in grid.rows:
        parts[row.section if measures.in_section(row.section, caption) else ""].append(row)
    return parts


def _measure(column: Column, row: Row, caption: str) -> tuple[str, str]:
    metric, dataset = column.measure
    if not MeasureKey.of(metric, dataset).names_data and (heading := measures.in_section(row.section, caption)):
        return metric, f"{heading.data} {dataset}".strip()
    return metric, dataset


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
    entries = []
    for row in rows:
        name = names.bare_name(row.method) or grid.labels[row.id]
        headed = conditions.of_section(row.section) if is_one_part else set()
        said = general | (headed or ({row.section} if len(sections[row.method]) > 1 else set()))
        said |= {f"{each.title}: {text}" for each in details if (text := row.cell(each).text.strip("-–— "))}
        citation = names.citation_in(row.printed_as or row.method, names.bare_name(row.method))
        reference = names.reference_for(citation, reporter.references)
        is_own = _is_own(grid, row, citation, reporter)
        entry = Entry(
            name=name,
            # The rows of an ablation are named after what they change.
            key="" if is_ablation and not (is_own or citation) else names.method_key(name),
            score=Score(Decimal()),
            conditions=tuple(sorted(filter(None, said))),
            role=grid.role_of(row),
            is_own=is_own,
            marks=_marks(row.printed_as),
            size=conditions.size_of(name, row.cell(size).number if size else None, size.heading if size else ""),
            citation=citation,
            cited_year=(reference and reference.year) or names.cited_year(citation),
        )
        entries.append(entry)
    return _keyed(entries)


def _keyed(entries: list[Entry]) -> list[Entry]:
    """Rows that nothing tells apart differ in some way that is not known, so none of them is joined."""
    keys = ["/".join([entry.key, *map(compact, entry.conditions)]) if entry.key else "" for entry in entries]
    counts = Counter(keys)
    return [
        replace(entry, key=key if counts[key] == 1 and len(key) <= LONGEST_KEY else "")
        for entry, key in zip(entries, keys, strict=True)
    ]


def _is_own(grid: Grid, row: Row, citation: str, reporter: Reporter) -> bool:
    if role := grid.role_of(row):
        return role in (Role.PROPOSED, Role.ABLATION)
    says_so = names.OURS.search(f"{row.method} {row.section}") or names.is_called(row.method, reporter.introduced)
    return bool(says_so) and not citation


def _marks(text: str) -> str:
    return "".join(NOTE_MARKS.findall(text.lstrip("• ")))
