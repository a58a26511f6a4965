"""The likely pairs that are not joined until the reader says so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from notes.library.scores import conditions, names
from notes.library.scores.joining import Board, Kind, Method, Sameness
from notes.library.scores.keys import MeasureKey
from notes.library.scores.series import Series

# With more than these to choose from, a column that names no data set is asked about only where a method is shared.
FEW = 3
MOST_ALIKE = 12


@dataclass(frozen=True)
class Side:
    key: str
    name: str
    place: str
    url: str


@dataclass(frozen=True)
class Question:
    kind: Kind
    one: Side
    other: Side

    @property
    def names(self) -> list[str]:
        """For the list of answers, where two columns of one name are told apart by their tables."""
        are_alike = self.one.name == self.other.name
        return [f"{side.name} in {side.place}" if are_alike else side.name for side in (self.one, self.other)]


def questions_on(board: Board, nearby: Iterable[Series]) -> Iterator[Question]:
    """`nearby` are the series that it may be joined with."""
    yield from _on_measures(board, nearby)
    yield from _on_methods(board)


def may_join(measures: Sameness, one: str, other: str) -> bool:
    """Also what each is joined with already must fit, or dev and test would meet by way of a column with no split."""
    pairs = product(measures.group(one), measures.group(other))
    return all(MeasureKey.read(ours).may_be(MeasureKey.read(theirs)) for ours, theirs in pairs)


def _on_measures(board: Board, nearby: Iterable[Series]) -> Iterator[Question]:
    first, measures = board.first, board.answers.measures
    methods = {entry.key for series in board.series for entry in series.entries} - {""}
    alike = defaultdict(list)
    for series in (each for each in nearby if each.measure.may_be(first.measure)):
        alike[measures.leader(series.key)].append(series)
    likely = []
    for key, found in alike.items():
        is_beside = any(_are_told_apart(*pair) for pair in product(board.series, found))
        is_elsewhere = len({*board.papers, *(series.source.id for series in found)}) > 1
        if is_elsewhere and not is_beside and measures.is_open(first.key, key) and may_join(measures, first.key, key):
            shared = len(methods & {entry.key for series in found for entry in series.entries})
            likely.append((shared, Board(found, board.answers).first))
    for shared, other in sorted(likely, key=lambda pair: -pair[0]):
        if shared or len(likely) <= FEW or (first.measure.names_data and other.measure.names_data):
            sides = (Side(each.key, each.title, each.place, each.url_of(each.entries[0])) for each in (first, other))
            yield Question(Kind.MEASURE, *sides)


def _are_told_apart(one: Series, other: Series) -> bool:
    """One paper has them as two columns of a table, or gives their data two names."""
    keys = one.measure, other.measure
    are_two_names = keys[0].names_data and keys[1].names_data and keys[0].dataset != keys[1].dataset
    return one.source.id == other.source.id and (one.origin.name == other.origin.name or are_two_names)


def _on_methods(board: Board) -> Iterator[Question]:
    alike: defaultdict[object, list[Method]] = defaultdict(list)
    for method in (each for each in board.methods if each.lead.entry.key):
        name = method.lead.entry.name
        for likeness in (names.telling_words(name), (names.family(name), method.lead.value)):
            alike[likeness].append(method)
    for one, other in (pair for methods in alike.values() for pair in combinations(methods[:MOST_ALIKE], 2)):
        # What one paper lists under two names is two things.
        if one.by_paper.keys().isdisjoint(other.by_paper) and _look_alike(one, other):
            sides = [
                Side(each.entry.key, each.entry.label, each.series.place, each.url) for each in (one.lead, other.lead)
            ]
            if board.answers.methods.is_open(sides[0].key, sides[1].key):
                yield Question(Kind.METHOD, *sides)


def _look_alike(one: Method, other: Method) -> bool:
    ours, theirs = one.lead.entry, other.lead.entry
    differing = {*ours.conditions} ^ {*theirs.conditions}
    if (differing and ours.conditions and theirs.conditions) or conditions.in_words(" ".join(differing)):
        return False
    short, long = sorted((ours.key, theirs.key), key=len)
    is_copied = one.lead.value == other.lead.value and long.startswith(short) and not long[len(short) :][:1].isdigit()
    return is_copied or names.telling_words(ours.name) == names.telling_words(theirs.name)
