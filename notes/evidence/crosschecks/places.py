"""A finding's places, laid out for a page."""

from dataclasses import dataclass
from itertools import groupby

from notes.evidence.audit.model import NamedCell, Spot

# A longer sentence is cut to this many characters on either side of its numbers.
REACH = 160


@dataclass(frozen=True)
class Place:
    spot: Spot
    address: str

    @property
    def rows(self) -> list[tuple[str, list[NamedCell]]]:
        return [(name, list(cells)) for name, cells in groupby(self.spot.cells, lambda cell: cell.row)]

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """Of its sentence, each with whether it is marked."""
        words, pieces, position = self.spot.words, [], 0
        for start, end in sorted(self.spot.spans):
            if start >= position:
                pieces += [(words[position:start], False), (words[start:end], True)]
                position = end
        if not pieces:
            return [(words, False)]
        before, after = pieces[0][0], words[position:]
        if len(before) > REACH:
            before = "… " + before[-REACH:].partition(" ")[2]
        if len(after) > REACH:
            after = after[:REACH].rpartition(" ")[0] + " …"
        return [(before, False), *pieces[1:], (after, False)]
