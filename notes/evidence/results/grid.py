"""What a results table holds. A cell keeps the text that was typed, and its number is read from that."""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import compress
from typing import Annotated, Literal
from uuid import uuid4

from django.urls.converters import UUIDConverter
from pydantic import AfterValidator, BaseModel, Field

from notes.evidence.tables import meaning, model
from notes.evidence.tables.guesses import ColumnGuess, Guesses, guess
from notes.evidence.tables.layout import CONDITION_MARK, named_column
from notes.evidence.tables.meaning import ColumnKind, Role
from notes.evidence.tables.measures import measures, metric_and_dataset
from notes.evidence.tables.model import MAX_CELL, Table
from notes.evidence.tables.numbers import CellContent, Number, State, read_cell
from notes.evidence.tables.pairs import parted
from notes.evidence.tables.plain import tidy
from notes.passes.method.spread import Direction, Score, SpreadKind

Key = Annotated[str, Field(pattern=f"^{UUIDConverter.regex}$")]
Words = Annotated[str, Field(max_length=MAX_CELL), AfterValidator(tidy)]
Position = Annotated[float, Field(allow_inf_nan=False)]
Runs = Annotated[int, Field(ge=1, le=1_000_000)]


def new_key() -> str:
    return str(uuid4())


class Cell(BaseModel):
    text: Words = ""
    # The cell to the left spans this one.
    joined: bool = False
    # As the paper sets it.
    bold: bool = False
    underlined: bool = False
    # Which of several numbers counts.
    pick: Annotated[int, Field(ge=0)] | None = None
    # Where they differ from the column's.
    spread_kind: SpreadKind | None = None
    runs: Runs | None = None

    @property
    def content(self) -> CellContent:
        return read_cell(self.text)

    @property
    def number(self) -> Number | None:
        numbers = self.content.numbers
        place = 0 if len(numbers) == 1 else self.pick
        return numbers[place] if place is not None and place < len(numbers) else None

    @property
    def is_unread(self) -> bool:
        return self.number is None and self.content.state is not State.EMPTY


class Column(BaseModel):
    """What is left empty follows from the name."""

    id: Key = Field(default_factory=new_key)
    position: Position = 0
    name: Words = ""
    kind: ColumnKind = ColumnKind.METRIC
    # As the paper or the reader states it.
    direction: Direction | None = None
    # Offered to the reader, and never weighed. It is "none" where they have said that they cannot tell.
    guessed_direction: Direction | Literal["none"] | None = None
    metric: Words = ""
    dataset: Words = ""
    definition: Words = ""
    unit: Words = ""
    spread_kind: SpreadKind = SpreadKind.UNSTATED
    runs: Runs | None = None
    cost_column: Key | Literal["none"] | None = None
    proposed_row: Key | None = None

    @cached_property
    def title(self) -> str:
        return named_column(self.name).name or "Unnamed column"

    @cached_property
    def better(self) -> Direction | None:
        """Only what is sure: stated by the paper or the reader, or of a metric that everybody reads one way."""
        if self.kind is not ColumnKind.METRIC:
            return None
        if stated := self.direction or named_column(self.name).direction:
            return stated
        if self.guessed_direction or meaning.is_derived(self.title):
            return None
        return meaning.usual_direction(self.metric) or meaning.usual_direction(self.title)

    @cached_property
    def heading(self) -> str:
        unit = f" ({self.unit})" if self.unit and self.unit not in self.title else ""
        return f"{self.title}{unit} {self.better.arrow if self.better else ''}".strip()

    @cached_property
    def measure(self) -> tuple[str, str]:
        """The metric and the data set."""
        metric, dataset = metric_and_dataset(self.title)
        return self.metric or metric, self.dataset or dataset

    @cached_property
    def cost(self) -> tuple[str, str]:
        """What is spent, and its unit."""
        name, unit = meaning.cost_and_unit(self.title)
        return name, self.unit or unit


def score_of(number: Number, cell: Cell, column: Column) -> Score:
    kind, spread = cell.spread_kind or column.spread_kind, number.spread
    if number.interval and kind is SpreadKind.INTERVAL:
        spread = (number.interval[1] - number.interval[0]) / 2
    return Score(number.value, spread, kind, cell.runs or column.runs)


EMPTY = Cell()


class Row(BaseModel):
    id: Key = Field(default_factory=new_key)
    position: Position = 0
    method: Words = ""
    # With its citation and note marks, if it has any.
    printed_as: Words = ""
    section: Words = ""
    # The name of its contest, if the grid is compared `within_groups`.
    group: Words = ""
    # A guess until the grid is `confirmed`.
    role: Role = Role.BASELINE
    # By the column's id.
    cells: dict[Key, Cell] = Field(default_factory=dict)

    @property
    def is_blank(self) -> bool:
        return not self.method and not any(cell.text for cell in self.cells.values())

    def cell(self, column: Column) -> Cell:
        cell = self.cells.get(column.id, EMPTY)
        text = parted(cell.text, column.name)
        return cell if text == cell.text else cell.model_copy(update={"text": text})


class Grid(BaseModel):
    """A value that is not changed in place: `notes.evidence.results.edits` makes new ones."""

    method_heading: Words = "Method"
    caption: Words = ""
    columns: list[Column] = Field(default_factory=list)
    rows: list[Row] = Field(default_factory=list)
    # The reader has said which rows are the paper's own. Until then nothing may be built on roles or groups.
    confirmed: bool = False
    within_groups: bool = False
    # What reading the table left out or was unsure of.
    warnings: list[Words] = Field(default_factory=list)

    @cached_property
    def contests(self) -> dict[str, list[Row]]:
        """The rows that are weighed against each other, by their group's name. None until the reader has confirmed."""
        contests = defaultdict(list)
        for row in self.rows if self.confirmed else ():
            contests[row.group if self.within_groups else ""].append(row)
        return dict(contests)

    def role_of(self, row: Row) -> Role | None:
        """None while it is a guess."""
        return row.role if self.confirmed else None

    @cached_property
    def metrics(self) -> list[Column]:
        return [column for column in self.columns if column.kind is ColumnKind.METRIC]

    @property
    def definitions(self) -> list[str]:
        defined = (column for column in self.metrics if column.definition)
        return list(dict.fromkeys(f"{each.measure[0]}: {each.definition.rstrip('.')}." for each in defined))

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each row's name by its id. Namesakes are told apart by section and details, then note marks, then a cost."""
        details = [column for column in self.columns if column.kind is ColumnKind.DETAIL]
        costs = [column for column in self.columns if column.kind is ColumnKind.COST][:1]
        labels = {row.id: row.method for row in self.rows}
        marks = {row.id: [row.section, *(row.cell(each).text.strip("-–—") for each in details)] for row in self.rows}
        labels = _told_apart(labels, marks, ", ")
        labels = _told_apart(
            labels, {row.id: ["".join(CONDITION_MARK.findall(row.printed_as))] for row in self.rows}, ""
        )
        labels = _told_apart(labels, {row.id: [row.cell(each).text for each in costs] for row in self.rows}, ", ")
        labels = {key: label or f"Row {number}" for number, (key, label) in enumerate(labels.items(), 1)}
        alike = Counter(labels.values())
        numbered = enumerate(labels.items(), 1)
        return {key: label if alike[label] == 1 else f"{label} (row {number})" for number, (key, label) in numbered}

    def crossing(self, one: str, other: str) -> tuple[Row, Column] | None:
        """The row and the column with these ids, even if rows and columns have been swapped since."""
        rows, columns = {row.id: row for row in self.rows}, {column.id: column for column in self.columns}
        ways = ((one, other), (other, one))
        return next(((rows[row], columns[column]) for row, column in ways if row in rows and column in columns), None)

    def score(self, row: Row, column: Column) -> Score | None:
        cell = row.cell(column)
        return score_of(number, cell, column) if (number := cell.number) else None

    def cost_column(self, metric: Column) -> Column | None:
        costs = [column for column in self.columns if column.kind is ColumnKind.COST]
        if metric.cost_column == "none":
            return None
        place = meaning.cost_for(metric.title, [column.title for column in costs])
        usual = None if place is None else costs[place]
        return next((column for column in costs if column.id == metric.cost_column), usual)

    def holding(self, row: Row, column: Column) -> Cell:
        """The cell that holds for this column: a cost that spans columns holds for each, a score for the first."""
        place = self._places[column.id]
        while place and self._is_cost(place) and self._is_cost(place - 1) and self.is_covered(row, self.columns[place]):
            place -= 1
        return row.cell(self.columns[place])

    def is_covered(self, row: Row, column: Column) -> bool:
        return row.cell(column).joined and not row.cell(column).text

    def as_text(self) -> list[list[str]]:
        """The header and the rows, for the writers of `notes.evidence.tables.write`."""
        return [
            [self.method_heading, "Role", *(column.heading for column in self.columns)],
            *(
                [
                    self.labels[row.id],
                    str(self.role_of(row) or ""),
                    *(self.holding(row, each).text for each in self.columns),
                ]
                for row in self.rows
            ),
        ]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {column.id: place for place, column in enumerate(self.columns)}

    def _is_cost(self, place: int) -> bool:
        return self.columns[place].kind is ColumnKind.COST


def _told_apart(labels: dict[str, str], marks: dict[str, list[str]], separator: str) -> dict[str, str]:
    """Adds to each label those of its marks that differ among the rows with that label."""
    families = defaultdict(list)
    for key, label in labels.items():
        families[label].append(marks[key])
    telling = {
        label: [len(set(values)) > 1 for values in zip(*family, strict=True)] for label, family in families.items()
    }
    return {
        key: separator.join(filter(None, [label, *compress(marks[key], telling[label])]))
        for key, label in labels.items()
    }


def from_table(table: Table, about: str = "", guesses: Guesses | None = None) -> Grid:
    """`about`, from `terms.about_paper`, helps to guess which rows are the paper's own."""
    guesses = guesses or guess(table, about)
    columns = [
        _column(place, column, guessed)
        for place, (column, guessed) in enumerate(zip(table.columns, guesses.columns, strict=True))
    ]
    _suggest_measures(columns, table)
    groups = guesses.groups or [row.section for row in table.rows]
    rows = [
        Row(
            position=place,
            method=row.method[:MAX_CELL],
            printed_as="" if row.label.text == row.method else row.label.text[:MAX_CELL],
            section=row.section[:MAX_CELL],
            group=group[:MAX_CELL],
            role=role,
            cells={
                column.id: Cell(
                    text=cell.text[:MAX_CELL], joined=cell.joined, bold=cell.bold, underlined=cell.underlined
                )
                for column, cell in zip(columns, row.cells, strict=True)
                if cell.text or cell.joined
            },
        )
        for place, (row, role, group) in enumerate(zip(table.rows, guesses.roles, groups, strict=True))
    ]
    return Grid(
        method_heading=table.method_heading[:MAX_CELL],
        caption=table.caption[:MAX_CELL],
        columns=columns,
        rows=rows,
        within_groups=bool(guesses.groups),
        warnings=[warning[:MAX_CELL] for warning in table.warnings],
    )


def _suggest_measures(columns: list[Column], table: Table) -> None:
    """What the name alone says is not filled in, so that it follows when the column is renamed."""
    scored = [column for column in columns if column.kind is ColumnKind.METRIC]
    found = measures([column.name for column in scored], table.caption[:MAX_CELL], [row.method for row in table.rows])
    for column, measure in zip(scored, found, strict=True):
        metric, dataset = metric_and_dataset(column.name)
        if measure.metric:
            column.metric = "" if measure.metric == metric else measure.metric[:MAX_CELL]
            column.dataset = "" if measure.data == dataset else measure.data[:MAX_CELL]
            if not meaning.usual_direction(column.name) and not column.direction:
                column.guessed_direction = column.guessed_direction or meaning.usual_direction(measure.metric)


def _column(place: int, printed: model.Column, guessed: ColumnGuess) -> Column:
    """A direction that follows from the name is not stored, so that it follows a new name too."""
    is_stated = guessed.is_sure and not meaning.usual_direction(printed.name)
    return Column(
        position=place,
        name=printed.name[:MAX_CELL],
        kind=guessed.kind,
        direction=printed.direction or (guessed.direction if is_stated else None),
        guessed_direction=None if guessed.is_sure else guessed.direction,
    )


def blank() -> Grid:
    roles = [Role.BASELINE, Role.BASELINE, Role.PROPOSED]
    return Grid(
        columns=[Column(position=0), Column(position=1)],
        rows=[Row(position=place, role=role) for place, role in enumerate(roles)],
    )
