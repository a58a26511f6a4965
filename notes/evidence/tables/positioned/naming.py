"""Which column names the rows, and which only groups them."""

import re
from itertools import compress, groupby, takewhile

from notes.evidence.tables.layout import METHOD_HEADING
from notes.evidence.tables.model import LEVELS
from notes.evidence.tables.positioned.body import Body
from notes.evidence.tables.positioned.lines import CROSSES, TICKS

MAX_LABEL_COLUMNS = 3
WORK = re.compile(r"stud(?:y|ies)|author|\bworks?\b|paper", re.IGNORECASE)
BACKBONE = re.compile(r"(?:base )?(?:model|architecture)s?", re.IGNORECASE)
DETAIL = re.compile(r"backbone|size|param|encoder|resolution|input|pre-?train|venue|ref|config", re.IGNORECASE)
COUNTER = re.compile(r"[(#]?(?:\d{1,2}|[a-zA-Z]|[ivxIVX]+)[).]?")
ROW_NUMBER = re.compile(r"#|no\.?|id|index|row|rank|exp\.?|", re.IGNORECASE)


def texts_in(body: Body, place: int) -> list[str]:
    return [row.cells[place].text if place in row.cells else "" for row in body.rows]


def is_ticked(body: Body, place: int) -> bool:
    texts = {text for text in texts_in(body, place) if text.strip("-–—")}
    return bool(texts) and all(text in TICKS + CROSSES for text in texts)


def is_wordy(body: Body, place: int) -> bool:
    filled = sum(map(bool, texts_in(body, place))) + len(body.floating.get(place, []))
    filled += sum(place in row.covered for row in body.rows)
    is_full = filled > 0.7 * len(body.rows) or (place + 1 not in body.numeric and filled > 1)
    return place not in body.numeric and not is_ticked(body, place) and is_full


def label_columns(body: Body, names: list[str]) -> tuple[list[int], int | None]:
    """The columns that group the rows, and the one that names them, if any does."""
    if is_ticked(body, 0):
        after = next((place for place in range(len(names)) if not is_ticked(body, place)), 0)
        return [], after if is_wordy(body, after) else None
    leading = range(min(MAX_LABEL_COLUMNS, len(names) - 1))
    groups = list(takewhile(lambda place: _spans_names(body, place, names), leading[:-1]))
    method = len(groups)
    titled = [place for place in leading[method:] if METHOD_HEADING.fullmatch(names[place]) and is_wordy(body, place)]
    if titled and (method in body.numeric or _is_grouping(body, method)):
        method = titled[-1]
    elif titled and not (_is_method(names[method]) or WORK.search(names[method])):
        method = titled[0]
    elif not method and 1 in leading and _numbers_the_rows(body, names[0]) and _tells_rows_apart(body, 1):
        method = 1
    return [place for place in range(method) if _is_grouping(body, place)], method


def _spans_names(body: Body, place: int, names: list[str]) -> bool:
    """Whether each of its cells spans rows that the next column names."""
    own, following = names[place : place + 2]
    # Numbers with no heading of their own, such as horizons, name the rows too.
    shares_heading = following.partition(LEVELS)[0] == own.partition(LEVELS)[0] and place not in body.numeric
    is_untitled = any(names) and (not following or shares_heading) and not is_ticked(body, place + 1)
    spans = not all(texts_in(body, place)) and _is_grouping(body, place)
    return spans and (is_wordy(body, place + 1) or is_untitled) and _outranks(following, own)


def move_ungrouped_names(body: Body, group: int, method: int) -> None:
    """A row that stands under no group may have its name in the groups' column."""
    if method in body.floating:
        return
    for row in body.rows:
        if group in row.cells and not (method in row.cells and row.cells[method].text.strip("-–—")):
            row.cells[method] = row.cells.pop(group)
            row.covered = (row.covered - {method}) | {group}


def _is_method(name: str) -> bool:
    return any(METHOD_HEADING.fullmatch(word) for word in re.findall(r"\w+", name))


def _outranks(name: str, before: str) -> bool:
    """Beside a column of methods, one of settings does not name the rows, however many there are for each."""
    is_backbone = bool(BACKBONE.fullmatch(before)) and not DETAIL.search(name)
    return _is_method(name) or not name or name.startswith(before) or not _is_method(before) or is_backbone


def _is_grouping(body: Body, place: int) -> bool:
    """Its cells are far fewer than the rows, since they span them or repeat."""
    beside = [place + 1 in row.cells or place + 1 in body.floating for row in body.rows]
    texts = list(compress(texts_in(body, place), beside))
    runs = [text for text, _ in groupby(filter(None, texts))]
    count = len(runs) + len(body.floating.get(place, []))
    return 0 < count <= (0.67 if all(texts) else 0.8) * len(texts) and (len(set(runs)) == len(runs) or not all(texts))


def _tells_rows_apart(body: Body, place: int) -> bool:
    return is_wordy(body, place) and 2 * len(set(texts_in(body, place))) > len(body.rows)


def _numbers_the_rows(body: Body, name: str) -> bool:
    return bool(ROW_NUMBER.fullmatch(name)) and all(COUNTER.fullmatch(text) for text in texts_in(body, 0) if text)
