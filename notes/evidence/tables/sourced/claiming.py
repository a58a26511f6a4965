"""Which pieces of the page each cell of the source has printed. TeX writes cells in the order of their source."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from notes.evidence.tables.sourced.terms import gap, terms_of, terms_printed
from notes.evidence.tables.tabular import Entry
from readings.pdf.typeset import Piece

CITES = re.compile(r"\\[a-z]*cite", re.IGNORECASE)
TURNED = re.compile(r"\\rotatebox|\\begin\{(?:sideways|turn|rotate)\}|angle=")
WORD_SPACE_EMS = 0.55


def claim(entries: Sequence[Entry], pieces: Sequence[Piece]) -> list[int | None]:
    """For each piece, the position of its entry."""
    owners = _by_terms(entries, pieces)
    for place in range(1, len(pieces)):
        if owners[place] is None and gap(pieces[place - 1], pieces[place]) < WORD_SPACE_EMS:
            owners[place] = owners[place - 1]
    for place in reversed(range(len(pieces) - 1)):
        if owners[place] is None and gap(pieces[place], pieces[place + 1]) < WORD_SPACE_EMS:
            owners[place] = owners[place + 1]
    runs = [(owner, list(places)) for owner, places in groupby(range(len(pieces)), owners.__getitem__)]
    for (before, _), (owner, places), (after, _) in zip([(-1, []), *runs], runs, runs[1:], strict=False):
        if owner is None and before is not None and after is not None:
            phrases = _phrases(places, pieces)
            for phrase, heir in zip(phrases, _heirs(entries, before, after, len(phrases)), strict=False):
                owners[phrase.start : phrase.stop] = [heir] * len(phrase)
    return owners


def _by_terms(entries: Sequence[Entry], pieces: Sequence[Piece]) -> list[int | None]:
    written = [(term, place) for place, entry in enumerate(entries) for term in terms_of(entry.cell.text)]
    shown = terms_printed(pieces)
    matcher = SequenceMatcher(None, [term for term, _ in written], [term.text for term in shown], autojunk=False)
    owners: list[int | None] = [None] * len(pieces)
    for start, shown_start, length in matcher.get_matching_blocks():
        for step in range(length):
            for piece in shown[shown_start + step].pieces:
                owners[piece] = written[start + step][1]
    return owners


def _phrases(places: list[int], pieces: Sequence[Piece]) -> list[range]:
    starts = [at for at in places if at == places[0] or gap(pieces[at - 1], pieces[at]) >= WORD_SPACE_EMS]
    return list(map(range, starts, [*starts[1:], places[-1] + 1]))


def _may_print(entry: Entry) -> bool:
    """Here, that is: turned text comes after all other pieces."""
    return bool(entry.cell.text or CITES.search(entry.source)) and not TURNED.search(entry.source)


def _heirs(entries: Sequence[Entry], before: int, after: int, phrases: int) -> list[int]:
    """Who printed the phrases between two known cells: the cells between them, or else a citation that wraps."""
    between = [at for at in range(before + 1, after) if _may_print(entries[at])]
    if len(between) == phrases:
        return between
    if len(between) == 1:
        return between * phrases
    if not between and before >= 0 and (before == after or CITES.search(entries[before].source)):
        return [before] * phrases
    return []
