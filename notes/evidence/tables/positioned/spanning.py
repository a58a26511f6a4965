"""Cells that span several rows, each of which gets the cell, and values that are centred over several columns."""

from itertools import groupby, pairwise

from notes.evidence.tables.positioned.body import Body, Strip
from notes.evidence.tables.positioned.columns import is_aligned_with
from notes.evidence.tables.positioned.header import Heading
from notes.evidence.tables.positioned.lines import Phrase, Ruling, joined
from readings.pdf.geometry import Rect, union

MAX_LEADING_EMS = 1.45


def share_spanning(body: Body, place: int, band: Rect, ruling: Ruling, *, is_label: bool, is_group: bool) -> None:
    """Under a name, an empty cell repeats it; elsewhere it is just empty."""
    floating, blocks = body.floating.get(place, []), _blocks(body.rows, band, ruling)
    found = []
    for block in blocks:
        own = [row.cells[place] for row in block if place in row.cells]
        between = [
            each
            for each in floating
            if block[0].baseline - ruling.size < each.baseline < block[-1].baseline + ruling.size
        ]
        found.append(sorted(own + between, key=lambda each: each.baseline))
    is_centred = [
        len(cells) == 1 and len(block) > 2 and abs(cells[0].baseline - _middle(block)) < 0.5 * ruling.size
        for block, cells in zip(blocks, found, strict=True)
    ]
    is_spanned = sum(is_centred) > 1 and all(len(cells) <= 1 for cells in found)
    if not (is_label or floating or is_spanned):
        return
    are_grouped = len(blocks) > 1 and sum(map(len, found)) < 0.8 * len(body.rows) and is_group
    for block, cells in zip(blocks, found, strict=True):
        open_rows = [row for row in block if place not in row.covered]
        if cells and (len(cells) < len(open_rows) or set(cells) & set(floating) or are_grouped):
            _share(
                open_rows or block,
                _whole(cells, block, ruling, are_grouped=are_grouped),
                place,
                ruling,
                is_label=is_label,
            )


def _blocks(rows: list[Strip], band: Rect, ruling: Ruling) -> list[list[Strip]]:
    blocks = [[rows[0]]]
    for above, row in pairwise(rows):
        if ruling.parts(above.baseline, row.baseline, band) or above.heading is not row.heading:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _middle(rows: list[Strip]) -> float:
    return (rows[0].baseline + rows[-1].baseline) / 2


def _whole(cells: list[Phrase], block: list[Strip], ruling: Ruling, *, are_grouped: bool) -> list[Phrase]:
    """The lines of one label in the middle of its rows are one phrase."""
    whole = joined(cells)
    is_close = all(
        b.words[0].baseline - a.words[-1].baseline < MAX_LEADING_EMS * ruling.size for a, b in pairwise(cells)
    )
    is_inside = (are_grouped and len(block) == 2) or whole.words[0].baseline > block[0].baseline + 0.2 * ruling.size
    is_words = not all(cell.is_value for cell in cells)
    is_short = len(cells) < 4 and (are_grouped or len(cells) * 3 <= len(block) * 2)
    return [whole] if len(cells) > 1 and is_close and is_inside and is_words and is_short else cells


def _share(rows: list[Strip], cells: list[Phrase], place: int, ruling: Ruling, *, is_label: bool) -> None:
    """A cell reaches as far below its own height as its first row is above. A name goes on until the next."""
    if not is_label:
        for cell in cells:
            above = [row for row in rows if row.baseline < cell.baseline - 0.3 * ruling.size][::-1]
            below = [row for row in rows if row.baseline > cell.baseline + 0.3 * ruling.size]
            for pair in zip(above, below, strict=False):
                if any(place in row.cells for row in pair):
                    break
                for row in pair:
                    row.cells[place] = cell
        return
    start = 0
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        end = len(rows)
        if following and start < end:
            end = sum(row.baseline < following.baseline - 0.3 * ruling.size for row in rows)
            if cell.baseline > rows[start].baseline + 0.3 * ruling.size or _is_centred(following, rows, end, ruling):
                reach = 2 * cell.baseline - rows[start].baseline + 0.6 * ruling.size
                end = min(end, sum(row.baseline < reach for row in rows))
        for row in rows[start:end]:
            row.cells[place] = cell
        start = max(start, end)


def _is_centred(cell: Phrase, rows: list[Strip], at: int, ruling: Ruling) -> bool:
    """Whether a cell is level with no row, which only one that is centred can be."""
    return at >= len(rows) or rows[at].baseline - cell.baseline > 0.3 * ruling.size


def widen_centred(body: Body, headings: list[Heading], first: int) -> None:
    """A value over an odd number of columns, from `first` on, stands where a value of the middle one would.

    It spans them if it is out of line with that column, if another cell does, or if its row has it under every heading.
    """
    places = list(range(first, len(headings)))
    groups = [list(run) for _, run in groupby(places, lambda at: headings[at].phrases[-2:-1] or at)]
    groups = [run for run in groups if len(run) > 1]
    for row in body.rows:
        is_habit = len(groups) > 1 and all(_is_in_middle(row, run, headings) for run in groups)
        for run in (run for run in (*groups, places) if _is_in_middle(row, run, headings)):
            middle = run[len(run) // 2]
            others = [other for other in body.rows if other is not row]
            column = [other.cells[middle].rect for other in others if other.cells.keys() >= set(run)]
            is_in_line = any(is_aligned_with(row.cells[middle].rect, cell, 0.1 * cell.height) for cell in column)
            is_usual = any(run[0] in other.cells and other.covered >= set(run[1:]) for other in others)
            if column and (is_habit or is_usual or not is_in_line):
                row.cells[run[0]] = row.cells.pop(middle)
                row.covered.update(run[1:])


def _is_in_middle(row: Strip, run: list[int], headings: list[Heading]) -> bool:
    """Whether the row has one cell in these columns, at their centre."""
    if len(run) < 3 or not len(run) % 2 or row.covered & set(run):
        return False
    middle, whole = run[len(run) // 2], union(headings[at].rect for at in run)
    is_alone = row.cells.keys() & set(run) == {middle}
    return is_alone and abs(row.cells[middle].rect.centre - whole.centre) < 0.5 * row.cells[middle].size
