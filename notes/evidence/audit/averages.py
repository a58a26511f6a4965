"""Whether an average is the mean of the numbers beside it.

A table seldom says what its average covers. So that is learnt from the rows that add up, and only then is a row that
does not add up worth a question.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import geometric_mean, mean

from notes.evidence.audit.model import Finding, Paper, PrintedTable, Result, Rule, Unchecked
from notes.evidence.audit.sheets import Entry, Sheet, sheets_of
from notes.evidence.tables.meaning import any_word
from notes.evidence.tables.model import LEVELS

AVERAGE = any_word(r"avg|ave|average[ds]?|mean")
MEAN_OF_CLASSES = any_word(r"m(?:IoU|AP|Acc|CE)")
PLAIN_AVERAGE = re.compile(r"(?:avg|ave|average|mean)\.?(?: \(?%\)?)?", re.IGNORECASE)
MEDIAN = re.compile(r"med(?:ian|\.)", re.IGNORECASE)
WEIGHTED = re.compile(r"\b(?:weighted|micro|harmonic)[- ](?:avg|average|mean)", re.IGNORECASE)
MAX_MISSED_SHARE = 1 / 3
MAX_SPELT_OUT = 10
MAX_AVERAGES = 12

Values = list[Decimal]
# Of a cell such as `86.7/85.9`: both numbers count, or their mean does, or one of them.
HALVES: tuple[Callable[[Values], Values], ...] = (
    lambda values: values,
    lambda values: [mean(values)],
    lambda values: values[:1],
    lambda values: values[-1:],
)


@dataclass(frozen=True)
class Sum:
    """One printed average, and the cells that it may be the mean of."""

    average: Entry
    terms: tuple[Entry, ...]

    def values(self, halves: Callable[[Values], Values]) -> Values:
        return [value for term in self.terms for value in halves(term.values)]

    def agrees(self, value: Decimal) -> bool:
        """Each term was rounded, and the average was rounded or cut short."""
        slack = sum(term.step for term in self.terms) / Decimal(2 * len(self.terms)) + self.average.step
        return abs(value - self.average.values[0]) <= slack

    def fits(self, halves: Callable[[Values], Values]) -> bool:
        values = self.values(halves)
        return self.agrees(sum(values) / Decimal(len(values)))

    @property
    def is_explained(self) -> bool:
        if len(self.average.values) > 1 or any(map(self.fits, HALVES)):
            return True
        values = self.values(HALVES[0])
        return min(values) > 0 and self.agrees(Decimal(geometric_mean(values)))


def check_averages(paper: Paper) -> Iterator[Result]:
    for printed in paper.tables:
        for sheet in sheets_of(printed):
            places = [place for place, name in enumerate(sheet.names) if _is_average(name, sheet.names)]
            for place in places[:MAX_AVERAGES]:
                yield from _check(printed, sheet, place, set(places))


def _is_average(name: str, names: Sequence[str]) -> bool:
    """A mean that shares its heading with a median is taken over examples, and not over the numbers beside it."""
    heading = name.rpartition(LEVELS)[0]
    levels = (each.rpartition(LEVELS) for each in names)
    has_median = any(above == heading and MEDIAN.fullmatch(own) for above, _, own in levels)
    # Where most columns have such a word, it names their metric.
    words = (each for each in (AVERAGE, MEAN_OF_CLASSES) if 2 * sum(map(bool, map(each.search, names))) < len(names))
    is_named = any(each.search(name) for each in words) or PLAIN_AVERAGE.fullmatch(name.rpartition(LEVELS)[2])
    return bool(is_named) and not (heading and has_median)


def _check(printed: PrintedTable, sheet: Sheet, place: int, averages: set[int]) -> Iterator[Result]:
    name = sheet.names[place]
    readings = [_sums(sheet, place, terms) for terms in _term_sets(sheet, place, averages)]
    fitted = [
        (sum(each.fits(halves) for each in sums), sums, halves)
        for sums in readings
        for halves in (HALVES if sheet.has_pairs else HALVES[:1])
    ]
    if not fitted:
        return
    fits, sums, halves = max(fitted, key=lambda reading: reading[0])
    missed = [each for each in sums if not each.is_explained]
    is_learnt = fits >= 2 and len(missed) <= MAX_MISSED_SHARE * len(sums)
    if is_learnt and not WEIGHTED.search(f"{name} {printed.table.caption}"):
        yield from (_finding(printed, each, each.values(halves)) for each in missed)
    elif missed and any(PLAIN_AVERAGE.fullmatch(level) for level in name.split(LEVELS)):
        yield Unchecked(
            printed.label,
            f"“{name}” in {printed.name} is not the plain mean of the numbers beside it. It may be weighted, or cover "
            "results that are not shown.",
        )


def _sums(sheet: Sheet, place: int, terms: Sequence[int]) -> list[Sum]:
    """A line with a gap has no mean that could be checked."""
    whole = (line for line in sheet.lines if all(at in line for at in (place, *terms)))
    return [Sum(line[place], tuple(line[at] for at in terms)) for line in whole]


def _term_sets(sheet: Sheet, place: int, averages: set[int]) -> list[tuple[int, ...]]:
    """What an average may cover: a run that ends or starts at it, the others of its metric, or all but one."""
    filled = [at for at in range(len(sheet.names)) if any(at in line for line in sheet.lines)]
    others = [at for at in filled if at not in averages]
    before, after = [at for at in others if at < place], [at for at in others if at > place]
    levels = set(sheet.names[place].split(LEVELS))
    kin = [[at for at in others if level in sheet.names[at].split(LEVELS)] for level in sorted(levels)]
    sets = [
        *kin,
        *(before[start:] for start in range(len(before))),
        *(after[:end] for end in range(len(after), 0, -1)),
        *(before[:end] for end in range(len(before))),
        *([at for at in others if at != omitted] for omitted in (None, *others)),
        [at for at in filled if at in averages and at != place],
    ]
    return list(dict.fromkeys(tuple(each) for each in sets if len(each) > 1))


def _finding(printed: PrintedTable, missed: Sum, values: Values) -> Finding:
    average = missed.average
    shown = average.values[0]
    worked = mean(values).quantize(average.step / 10)
    added = f"({' + '.join(f'{value:f}' for value in values)})" if len(values) <= MAX_SPELT_OUT else f"{sum(values):f}"
    is_row = missed.terms[0].row == average.row
    whose = printed.row_name(average.row) if is_row else printed.table.columns[average.column].name
    return Finding(
        rule=Rule.AVERAGE_DIFFERS,
        key=f"{Rule.AVERAGE_DIFFERS}:{printed.label}:{shown}:{worked}",
        table=printed.label,
        page=printed.page,
        message=f"{printed.name} gives {whose} an average of {shown:f}, while the mean of its "
        f"{'row' if is_row else 'column'} is {worked:f}. Was it worked out in another way?",
        arithmetic=f"{added} / {len(values)} = {worked:f}, which is {abs(worked - shown):f} from {shown:f}.",
        spots=(
            printed.spot(average.row, average.column),
            printed.spot(average.row, *(term.column for term in missed.terms))
            if is_row
            else printed.column_spot(average.column, *(term.row for term in missed.terms)),
        ),
    )
