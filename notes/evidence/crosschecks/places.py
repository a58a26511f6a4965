"""A finding's places, laid out for a page."""

from dataclasses import dataclass, replace
from itertools import groupby

from notes.evidence.audit.model import NamedCell, Spot

# A longer sentence is cut to this many characters on either side of its numbers.
REACH = 160


@dataclass(frozen=True)
class Place:
    spot: Spot
    address: str

    @property
    def has_many_cells(self) -> bool:
        """Then they are the terms of a sum, and none is marked."""
        return len(self.spot.cells) > 2

    @property
    def rows(self) -> list[tuple[str, list[tuple[str, NamedCell]]]]:
        """Each row's name, and its cells under their headers. Several cells of one column are laid out as a row."""
        cells = self.spot.cells
        if len(cells) > 1 and len({cell.column for cell in cells}) == 1:
            return [(cells[0].column, [(cell.row, cell) for cell in cells])]
        return [(name, [(one.column, one) for one in its]) for name, its in groupby(cells, lambda cell: cell.row)]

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


def gathered(spots: tuple[Spot, ...]) -> list[Spot]:
    """Two places stand side by side. Of more, the cells of one table share a place."""
    if len(spots) <= 2:
        return list(spots)
    places: list[Spot] = []
    for spot in spots:
        last = places[-1] if places else None
        if last and last.cells and spot.cells and (last.table, last.url) == (spot.table, spot.url):
            places[-1] = replace(last, cells=last.cells + spot.cells, marks=last.marks + spot.marks)
        else:
            places.append(spot)
    return places
