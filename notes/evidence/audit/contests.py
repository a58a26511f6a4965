"""The ways in which a table's numbers may compete for its bold type."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_high

from notes.evidence.audit.model import PrintedTable
from notes.evidence.audit.sheets import Entry
from notes.evidence.tables.layout import named_column
from notes.evidence.tables.meaning import ColumnKind, usual_direction
from notes.evidence.tables.model import LEVELS
from notes.passes.method.spread import Direction

MIN_MIXED_SHARE = 0.5
MAX_PERIOD = 8
MAX_DETAILS = 6


@dataclass(frozen=True)
class Upset:
    """A bold number, and the best of the plain ones that beat it."""

    bold: Entry
    rival: Entry
    direction: Direction
    is_sure: bool


@dataclass(frozen=True)
class Contest:
    entries: list[Entry]
    direction: Direction
    is_sure: bool

    @cached_property
    def ranked(self) -> list[Entry]:
        sign = self.direction.sign
        return sorted(self.entries, key=lambda entry: (-entry.values[0] * sign, not entry.cell.bold))

    @cached_property
    def upsets(self) -> list[Upset]:
        plain = [entry for entry in self.ranked if not entry.cell.bold]
        return [
            Upset(bold, rival, self.direction, self.is_sure)
            for bold in self.ranked
            if bold.cell.bold and (rival := next((each for each in plain if self._beats(each, bold)), None))
        ]

    @property
    def has_one_bold(self) -> bool:
        return len({entry.values[0] for entry in self.entries if entry.cell.bold}) == 1

    @cached_property
    def misfit(self) -> int:
        """How many numbers are bold without winning. A contest with none in bold counts as one."""
        bold = [entry.values[0] for entry in self.entries if entry.cell.bold]
        return sum(value != self.ranked[0].values[0] for value in bold) if bold else 1

    @property
    def bold_rank(self) -> int:
        return next((place for place, entry in enumerate(self.ranked) if entry.cell.bold), 0)

    def _beats(self, rival: Entry, bold: Entry) -> bool:
        if rival.unit != bold.unit or len(rival.values) != len(bold.values):
            return False
        # A number with fewer digits may stand for anything that rounds to it.
        slack = max(rival.step, bold.step) / 2 if rival.step != bold.step else 0
        return all((a - b) * self.direction.sign > slack for a, b in zip(rival.values, bold.values, strict=True))


# All the numbers of a table, divided into contests.
Reading = list[Contest]


def readings(printed: PrintedTable, entries: list[Entry]) -> list[Reading]:
    """The one that fits the bold type best comes first, and no other leaves more contests without a bold number."""
    ranked = _ranked_readings(printed, entries)
    unmarked = [sum(not any(entry.cell.bold for entry in each.entries) for each in reading) for reading in ranked]
    return [reading for reading, count in zip(ranked, unmarked, strict=True) if count <= unmarked[0]]


def _ranked_readings(printed: PrintedTable, entries: list[Entry]) -> list[Reading]:
    columns = _grouped(entries, (entry.column for entry in entries))
    upright = [
        [contest for column in columns for contest in _down_column(printed, column, groups)]
        for groups in _row_groupings(printed, entries)
    ]
    across = [[(line, _direction_of_row(printed, line)) for line in lines] for lines in _along_rows(printed, entries)]
    one_way = [
        [Contest(line, way or usual, bool(way)) for line, way in lines] for lines in across for usual in Direction
    ]
    if one_way and min(map(_misfit, one_way)) < min(map(_misfit, upright)):
        # Only here may each row have a direction of its own, since that would explain nearly any upright table.
        return sorted(([_directed([line], way)[0] for line, way in lines] for lines in across), key=_misfit)
    return sorted(upright, key=lambda reading: (_misfit(reading), -len(reading))) + one_way


def _misfit(reading: Reading) -> int:
    return sum(contest.misfit for contest in reading)


def _row_groupings(printed: PrintedTable, entries: list[Entry]) -> Iterator[Sequence[Hashable]]:
    """Groups are contests of their own only if the bold type follows them."""
    rows = printed.table.rows
    yield [""] * len(rows)
    bold = [entry for entry in entries if entry.cell.bold]
    if median_high(Counter(entry.column for entry in bold).values()) < 2:
        return
    details = [at for at, column in enumerate(printed.guesses.columns) if column.kind is not ColumnKind.METRIC]
    groupings: list[Sequence[Hashable]] = [
        [row.block for row in rows],
        [row.section for row in rows],
        [(row.block, row.section) for row in rows],
        *([row.cells[at].text for row in rows] for at in details[:MAX_DETAILS]),
        *_periods(len(rows)),
        [row.method for row in rows],
        printed.guesses.roles,
    ]
    for groups in groupings:
        bolded = {groups[entry.row] for entry in bold}
        covered = sum(group in bolded for group in groups)
        if covered > len(bolded) > 1 and 2 * covered >= len(groups):
            yield groups


def _periods(count: int) -> list[list[int]]:
    """Equal runs, such as each backbone without the method and with it."""
    sizes = range(2, min(MAX_PERIOD, count // 2) + 1)
    return [[at // size for at in range(count)] for size in sizes if not count % size]


def _down_column(printed: PrintedTable, column: list[Entry], groups: Sequence[Hashable]) -> list[Contest]:
    guess = printed.guesses.columns[column[0].column]
    return _directed(
        _grouped(column, (groups[entry.row] for entry in column)), guess.direction if guess.is_sure else None
    )


def _along_rows(printed: PrintedTable, entries: list[Entry]) -> Iterator[list[list[Entry]]]:
    """Each whole row, or its columns of one metric, or those under one heading, or neighbours."""
    levels = [column.name.split(LEVELS) for column in printed.table.columns]
    scored = sorted({entry.column for entry in entries})
    groupings: list[Sequence[Hashable]] = [
        *([tuple(each[depth]) for each in levels] for depth in (slice(0), slice(-1, None), slice(1))),
        *([0] * scored[0] + each for each in _periods(scored[-1] + 1 - scored[0])),
    ]
    for groups in groupings:
        lines = _grouped(entries, [(entry.row, groups[entry.column]) for entry in entries])
        if _is_mixed(lines):
            yield lines


def _direction_of_row(printed: PrintedTable, line: list[Entry]) -> Direction | None:
    row = printed.table.rows[line[0].row]
    name = f"{row.section} {row.label.text}"
    guesses = (printed.guesses.columns[entry.column] for entry in line)
    shared = {each.direction if each.is_sure else None for each in guesses}
    return named_column(name).direction or usual_direction(name) or (shared.pop() if len(shared) == 1 else None)


def _directed(groups: list[list[Entry]], direction: Direction | None) -> list[Contest]:
    """Where the direction is not sure, the one that explains the bold type better holds."""
    ways = [
        [Contest(each, way, bool(direction)) for each in groups] for way in ([direction] if direction else Direction)
    ]
    return min(ways, key=lambda way: (sum(len(each.upsets) for each in way), sum(each.bold_rank for each in way)))


def _grouped(entries: list[Entry], keys: Iterable[Hashable]) -> list[list[Entry]]:
    groups = defaultdict(list)
    for entry, key in zip(entries, keys, strict=True):
        groups[key].append(entry)
    return list(groups.values())


def _is_mixed(lines: list[list[Entry]]) -> bool:
    """Most of them have both bold and plain numbers."""
    rivalled = [line for line in lines if len(line) > 1]
    mixed = sum(0 < sum(entry.cell.bold for entry in line) < len(line) for line in rivalled)
    return bool(mixed) and mixed >= MIN_MIXED_SHARE * len(rivalled)
