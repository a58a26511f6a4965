"""Whether higher or lower is better in each column of scores, from its name, the caption and the bold cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from notes.evidence.tables.meaning import (
    LEANINGS,
    METRICS,
    any_word,
    is_derived,
    likely_direction,
    names_a_metric,
    usual_direction,
)
from notes.evidence.tables.model import LEVELS, Table
from notes.evidence.tables.numbers import read_cell
from notes.passes.method.spread import Direction

STATEMENT = any_word(
    r"(?:the )?(?:(?P<up>high|higher|larger|bigger|greater)|low|lower|smaller|less)"
    r"(?: (?:values?|scores?|numbers?))?,?(?: (?:is|are|the|means?|indicates?))? (?:better|good|best)"
)
CLAUSE_END = re.compile(r"(?<!\bvs)[.;](?:\s|$)")
EVERY_COLUMN = re.compile(
    r"\W*(?:(?:for|in|on) (?:all|both|every|each)(?: the)?(?: \w+)?|everywhere)?\W*", re.IGNORECASE
)
# "Top-1 error" of "Top-1 error (%) on ImageNet".
SUBJECT_END = re.compile(r"[(.:;]| (?:of|on|for|in|at|with|across|over|under|after|using|from) ", re.IGNORECASE)
IN_BRACKETS = re.compile(r"[^.(]*\b(?:results|performance|comparison) \(([^()%]+?)(?:,? (?:in )?%)?\)", re.IGNORECASE)
SEVERAL = re.compile(r"[,/&]| (?:and|vs|versus)\b", re.IGNORECASE)
FILLER = re.compile(r"(?: (?:scores?|rates?|results?))*\s*$", re.IGNORECASE)
AVERAGE = any_word(r"avg|average|mean|overall")
LOSS = any_word("loss")


@dataclass(frozen=True)
class Leaning:
    direction: Direction | None = None
    is_sure: bool = False


def directions(table: Table, places: Sequence[int]) -> dict[int, Leaning]:
    """For the columns at these places, which hold scores."""
    names = {place: table.columns[place].name for place in places}
    stated = dict(_stated(table.caption, names))
    # Where columns name their metrics, the caption speaks of those.
    caption = "" if any(map(names_a_metric, names.values())) else table.caption
    subject, mentioned = _subject(caption), _mentioned(caption)
    digits = {place: _decimals(table, place) for place in places}
    usual_digits = _commonest(list(digits.values()))
    found = {}
    for place, name in names.items():
        bold, said = _bold_end(table, place), stated.get(place, Leaning())
        if marked := table.columns[place].direction:
            found[place] = Leaning(marked, is_sure=True)
        elif usual := usual_direction(name):
            found[place] = Leaning(usual, is_sure=True)
        elif is_derived(name):
            found[place] = Leaning(bold or likely_direction(name))
        elif said.is_sure:
            found[place] = Leaning(said.direction, is_sure=bold in (None, said.direction))
        elif subject:
            found[place] = Leaning(subject, is_sure=bold in (None, subject) and digits[place] == usual_digits)
        else:
            found[place] = Leaning(bold or said.direction or likely_direction(name) or mentioned)
    if len(known := {each.direction for each in found.values()} - {None}) == 1:
        averages = [place for place, name in names.items() if AVERAGE.search(name) and not found[place].direction]
        found |= dict.fromkeys(averages, Leaning(known.pop()))
    return found


def _stated(caption: str, names: dict[int, str]) -> Iterator[tuple[int, Leaning]]:
    """ "Higher is better, except for MSE" and "Mean r is the mean rank (low is good)". What comes later counts."""
    clauses = [clause for clause in CLAUSE_END.split(caption) if not re.search("[↑↓]", clause)]
    statements = [(clause, list(STATEMENT.finditer(clause))) for clause in clauses]
    is_alone = sum(len(found) for _, found in statements) == 1
    for clause, found in statements:
        for before, statement in zip([None, *found], found, strict=False):
            direction = Direction.UP if statement["up"] else Direction.DOWN
            is_aside = clause[: statement.start()].endswith("(")
            scope = clause[before.end() if before else 0 : statement.start()]
            after, _, excepted = clause[statement.end() :].partition("except")
            if not is_aside:
                if len(found) > 1:
                    continue
                scope += after
            named = [place for place, name in names.items() if _is_named(name, scope)]
            is_general = bool(EVERY_COLUMN.fullmatch(scope))
            is_clear = not excepted or any(_is_named(name, excepted) for name in names.values())
            # In "A and B (lower is better)" it may be said of B alone.
            is_sure = is_clear and (is_general if not named else len({_last_level(names[at]) for at in named}) == 1)
            for place in named or (names if is_alone else ()):
                if not _is_named(names[place], excepted):
                    yield place, Leaning(direction, is_sure and not (named and SEVERAL.search(scope)))


def _last_level(name: str) -> str:
    return name.rpartition(LEVELS)[2]


def _is_named(name: str, words: str) -> bool:
    parts = [part.strip() for part in re.split(r"[()]", _last_level(name)) if re.search(r"\w\w", part)]
    return any(re.search(rf"(?<!\w){re.escape(part)}(?!\w)", words, re.IGNORECASE) for part in parts)


def _subject(caption: str) -> Direction | None:
    """Of the one metric that the caption begins with, as in "BLEU scores of our models" and "Results (mIoU)"."""
    bracketed = IN_BRACKETS.match(caption)
    subject = FILLER.sub("", bracketed[1] if bracketed else SUBJECT_END.split(caption)[0])
    direction = usual_direction(subject)
    if not direction or SEVERAL.search(subject) or not METRICS[direction].search(subject.rpartition(" ")[2]):
        return None
    others = (pattern for other, pattern in METRICS.items() if other is not direction)
    return None if any(pattern.search(caption) for pattern in others) else direction


def _mentioned(caption: str) -> Direction | None:
    """Of all the metrics that the caption mentions. A loss is more often a part of the method."""
    for words in (METRICS, LEANINGS):
        if found := [direction for direction, pattern in words.items() if pattern.search(LOSS.sub("", caption))]:
            return found[0] if len(found) == 1 else None
    return None


def _values(table: Table, place: int) -> dict[int, Decimal]:
    contents = (read_cell(row.cells[place].text) for row in table.rows)
    return {at: content.numbers[0].value for at, content in enumerate(contents) if content.numbers}


def _decimals(table: Table, place: int) -> int | None:
    return _commonest([int(value.as_tuple().exponent) for value in _values(table, place).values()])


def _commonest(values: Sequence[int | None]) -> int | None:
    return Counter(values).most_common(1)[0][0] if values else None


def _bold_end(table: Table, place: int) -> Direction | None:
    """The end of the column at which the bold cells stand: in each block, or else in the whole of it."""
    values = _values(table, place)
    blocks: dict[tuple[str, int], list[int]] = {}
    for at in values:
        blocks.setdefault((table.rows[at].section, table.rows[at].block), []).append(at)
    for parts in (list(blocks.values()), [list(values)]):
        ends = set()
        for part in parts:
            bold = [values[at] for at in part if table.rows[at].cells[place].bold]
            plain = [values[at] for at in part if not table.rows[at].cells[place].bold]
            if bold and plain and min(bold) >= max(plain):
                ends.add(Direction.UP)
            if bold and plain and max(bold) <= min(plain):
                ends.add(Direction.DOWN)
        if len(ends) == 1:
            return ends.pop()
    return None
