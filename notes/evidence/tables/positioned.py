"""A grid proposed from the words of a printed table and where they stand."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import median

from notes.evidence.tables.layout import MAX_LEVELS, understand
from notes.evidence.tables.model import LEVELS, Cell, Grid, Table, TableError, check_size
from notes.evidence.tables.numbers import State, read_cell
from notes.evidence.tables.plain import RAISED, tidy

Box = tuple[float, float, float, float]
LETTER = (612.0, 792.0)
MAX_WORDS = 20_000
# In heights of a line: wider than a space between words, narrower than the gap between columns.
WORD_GAP = 0.55
SPACE = 0.36
GLUE = ("±", "·", "×", "/")


@dataclass(frozen=True)
class Phrase:
    text: str
    left: float
    right: float
    middle: float
    height: float
    words: tuple["Phrase", ...] = ()

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def overlap(self, band: "Band") -> float:
        return min(self.right, band.right) - max(self.left, band.left)


@dataclass
class Band:
    """The stretch of the page's width that one column takes."""

    left: float
    right: float


Line = list[Phrase]


def propose_table(words: Iterable[tuple[str, Box]], page_size: tuple[float, float] = LETTER) -> Table:
    """Boxes are (left, top, right, bottom) in fractions of the page. Raises `TableError`."""
    width, height = page_size
    placed = [
        Phrase(_raised(tidy(text)), x0 * width, x1 * width, (y0 + y1) / 2 * height, (y1 - y0) * height)
        for text, (x0, y0, x1, y1) in words
        if tidy(text)
    ]
    if not placed:
        raise TableError("There is no text in this part of the page: the table may be a picture. Type or paste it.")
    if len(placed) > MAX_WORDS:
        raise TableError(f"This part of the page has over {MAX_WORDS:,} words, which is the limit for one table.")
    size = median(word.height for word in placed)
    lines = _without_prose([_phrases(line, size) for line in _lines(placed, size)])
    check_size(len(lines) // 2, max(map(len, lines), default=0) // 2)
    start = _first_body_line(lines)
    bands = _bands(lines[start:])
    if len(bands) < 2:
        raise TableError("No columns could be told apart here. Type or paste the table.")
    lines = [[part for phrase in line for part in _parted(phrase, bands, size)] for line in lines]
    header = _header(lines[:start], bands, size)
    rows = _without_stray_columns(_with_late_names([header, *_body(lines[start:], bands, size, page_size)]))
    return understand(Grid(rows, rule_after=1, has_spans=True))


def _raised(text: str) -> str:
    text = re.sub(r"\^([-−]?\d+)(?![\d.])", lambda found: found[1].translate(RAISED), text)
    return re.sub(r"\^(?=[±†‡*∗⋆§¶])|\^[^\w+−-]$", "", text)


def _lines(words: list[Phrase], size: float) -> list[Line]:
    lines: list[Line] = []
    for word in sorted(words, key=lambda word: word.middle):
        if lines and word.middle - lines[-1][len(lines[-1]) // 2].middle < 0.4 * size:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _phrases(words: Line, size: float) -> Line:
    phrases = words[:1]
    for word in words[1:]:
        last = phrases[-1]
        gap = (word.left - last.right) / size
        glued = gap < 1 and (last.text.endswith(GLUE) or word.text.startswith(GLUE)) and word.text != last.text
        two_numbers = _is_number(last.text) and _starts_a_number(word.text)
        if glued or (gap < WORD_GAP and not two_numbers):
            text = f"{last.text} {word.text}" if gap > 0.08 else last.text + word.text
            phrases[-1] = replace(
                last, text=text, right=max(last.right, word.right), words=(*(last.words or [last]), word)
            )
        else:
            phrases.append(word)
    return phrases


def _is_number(text: str) -> bool:
    return bool(read_cell(text).numbers)


def _starts_a_number(text: str) -> bool:
    return text[0] in "<>≤≥" or (text[0].isdigit() and _is_number(text))


def _without_prose(lines: list[Line]) -> list[Line]:
    """Drops the caption and the notes that a generous box takes in."""
    extent = max(line[-1].right for line in lines) - min(line[0].left for line in lines)

    def is_prose(line: Line) -> bool:
        is_long = any(len(each.text.split()) > 7 and each.right - each.left > 0.6 * extent for each in line)
        return is_long or bool(re.match(r"Tab(?:le|\.) ?[A-Z]?[\dIVX]+\b", line[0].text, re.IGNORECASE))

    rows = [number for number, line in enumerate(lines) if len(line) > 1 and not is_prose(line)]
    if not rows:
        return []
    first = rows[0]
    while first > max(rows[0] - 2, 0) and not any(map(is_prose, lines[max(first - 2, 0) : first])):
        first -= 1
    # Dots stand for rows that were left out.
    return [line for line in lines[first : rows[-1] + 1] if any(each.text.strip(".⋮…") for each in line)]


def _first_body_line(lines: list[Line]) -> int:
    """The first line with a number, where whole numbers under a wider heading still belong to the header."""
    margin = min((line[0].right for line in lines), default=0)
    for number, line in enumerate(lines[1 : MAX_LEVELS + 2], 1):
        values = [each.text for each in line if each.left > margin and read_cell(each.text).state is not State.TEXT]
        is_whole = all(map(str.isdigit, values)) and len(line) > max(map(len, lines[:number]))
        if values and not is_whole and len(values) * 3 >= len(line) - 1:
            while number > 1 and len(lines[number - 1]) == 1 and _opens_body(lines[number - 1][0], lines[number - 2]):
                number -= 1
            return number
    full = (number for number, line in enumerate(lines) if number and len(line) > 1 and line[0].left < margin)
    return min(next(full, 1), MAX_LEVELS)


def _opens_body(alone: Phrase, above: Line) -> bool:
    """A heading inside the table, and not the second line of a column's name."""
    return len(above) > 1 and alone.middle - above[0].middle > 1.25 * alone.height


def _bands(lines: list[Line]) -> list[Band]:
    """The fullest lines say where columns are. Sparser ones widen them, unless they reach across two."""
    bands: list[Band] = []
    for line in sorted((line for line in lines if len(line) > 1), key=len, reverse=True):
        for phrase in line:
            touched = [band for band in bands if phrase.overlap(band) > 0]
            if len(touched) == 1:
                touched[0].left, touched[0].right = (
                    min(touched[0].left, phrase.left),
                    max(touched[0].right, phrase.right),
                )
            elif not touched and not _spanned(phrase, line, bands):
                bands = sorted([*bands, Band(phrase.left, phrase.right)], key=lambda band: band.left)
    for [phrase] in (line for line in lines if len(line) == 1):
        if bands and phrase.right < bands[0].left:
            bands.insert(0, Band(phrase.left, phrase.right))
    return bands


def _parted(phrase: Phrase, bands: list[Band], size: float) -> Line:
    """Two cells of a tight table can run together, though with more than a space between them."""
    homes = groupby(
        phrase.words, key=lambda word: [place for place, band in enumerate(bands) if word.overlap(band) > 0]
    )
    groups = [(home, list(words)) for home, words in homes]
    if len(groups) < 2 or any(len(home) != 1 for home, _ in groups):
        return [phrase]
    if any(after[0].left - before[-1].right < SPACE * size for (_, before), (_, after) in pairwise(groups)):
        return [phrase]
    return [part for _, words in groups for part in _phrases(words, size)]


def _spanned(phrase: Phrase, line: Line, bands: list[Band]) -> list[int]:
    """The two columns that a phrase is centred between, if its line leaves both of them free."""
    for place in range(len(bands) - 1):
        first, second = bands[place : place + 2]
        is_centred = abs((first.left + second.right) / 2 - phrase.centre) < phrase.height
        others = (other for other in line if other is not phrase)
        if is_centred and not any(other.overlap(first) > 0 or other.overlap(second) > 0 for other in others):
            return [place, place + 1]
    return []


def _places(phrase: Phrase, line: Line, bands: list[Band]) -> list[int]:
    touched = [place for place, band in enumerate(bands) if phrase.overlap(band) > 0]
    nearest = max(range(len(bands)), key=lambda place: phrase.overlap(bands[place]))
    return touched or _spanned(phrase, line, bands) or [nearest]


def _body(lines: list[Line], bands: list[Band], size: float, page_size: tuple[float, float]) -> list[list[Cell]]:
    rows: dict[float, list[Cell]] = {}
    for line in lines:
        cells = [Cell()] * len(bands)
        for phrase in line:
            first, *rest = _places(phrase, line, bands)
            (width, height), half = page_size, phrase.height / 2
            box = (
                phrase.left / width,
                (phrase.middle - half) / height,
                phrase.right / width,
                (phrase.middle + half) / height,
            )
            cells[first] = Cell(f"{cells[first].text} {phrase.text}".strip(), box=cells[first].box or box)
            for place in rest:
                cells[place] = Cell(joined=True)
        rows[line[0].middle] = cells
    _share_centred_labels(rows)
    return [row for middle, row in rows.items() if not _is_wrapped(middle, rows, size)]


def _share_centred_labels(rows: dict[float, list[Cell]]) -> None:
    """A label set halfway down the rows that it names belongs to those above it too."""
    waiting: list[float] = []
    reach = 0.0
    label = Cell()
    labelled_next = [bool(row[0].text) for row in rows.values()][1:]
    for (middle, row), is_last in zip(list(rows.items()), [*labelled_next, True], strict=False):
        if row[0].text:
            waiting = [] if is_last else waiting
            label, reach = row[0], 2 * middle - waiting[0] if waiting else middle
            for above in waiting:
                rows[above][0] = label
            if waiting and not any(cell.text for cell in row[1:]):
                del rows[middle]
            waiting = []
        elif middle <= reach + 2:
            row[0] = label
        elif sum(bool(cell.text) for cell in row) > 1:
            waiting.append(middle)


def _is_wrapped(middle: float, rows: dict[float, list[Cell]], size: float) -> bool:
    """Whether this line only ends the cells of the line above; if so it is added to them."""
    above = max((other for other in rows if other < middle), default=None)
    texts = [cell.text for cell in rows[middle][1:] if cell.text]
    if above is None or middle - above > 1.5 * size or not texts or not all(text[0] in "(±" for text in texts):
        return False
    for place, cell in enumerate(rows[middle]):
        if cell.text and cell != rows[above][place]:
            rows[above][place] = replace(rows[above][place], text=f"{rows[above][place].text} {cell.text}".strip())
    return True


def _with_late_names(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Columns that begin halfway down are named there, by a line of words alone."""
    header, *body = rows
    used: set[int] = {0}
    kept = body[:0]
    for row in body:
        filled = {place for place, cell in enumerate(row) if cell.text}
        if kept and len(filled) > 1 and not filled & used and not any(_is_number(cell.text) for cell in row):
            header = [row[place] if place in filled else cell for place, cell in enumerate(header)]
        else:
            kept.append(row)
        used |= filled
    return [header, *kept]


def _without_stray_columns(rows: list[list[Cell]]) -> list[list[Cell]]:
    """A nameless column of words, into which its neighbour runs on in some row, is that neighbour's end: `72 | TB`."""
    for place in reversed(range(1, len(rows[0]))):
        name, *cells = (row[place] for row in rows)
        if not name.text and any(cell.joined for cell in cells) and not any(_is_number(cell.text) for cell in cells):
            for row in rows:
                if end := row.pop(place).text:
                    row[place - 1] = Cell(f"{row[place - 1].text} {end}".strip())
    return rows


def _header(lines: list[Line], bands: list[Band], size: float) -> list[Cell]:
    """Each column's name, gathered from the bottom line upwards."""
    names = [""] * len(bands)
    for line in reversed(lines):
        cores = [_places(phrase, line, bands) for phrase in line]
        below, free_from = list(names), 0
        repeats = _repeats(below, cores)
        for number, (phrase, core) in enumerate(zip(line, cores, strict=True)):
            free_to = cores[number + 1][0] if number + 1 < len(line) else len(bands)
            places = repeats[number] if repeats else _group(phrase, core, range(free_from, free_to), bands, below, size)
            for place in places:
                between = LEVELS if len(places) > 1 else " "
                is_beside = names[place] != below[place]
                names[place] = (
                    f"{names[place]} {phrase.text}"
                    if is_beside
                    else between.join(filter(None, [phrase.text, below[place]]))
                )
            free_from = places[-1] + 1
    return [Cell(name) for name in names]


def _repeats(below: list[str], cores: list[list[int]]) -> list[list[int]]:
    """Over names that repeat, as `ROC PRC ROC PRC` do, each heading takes one round, however it is aligned."""
    labels = [core for core in cores if core == [0]]
    headings = cores[len(labels) :]
    period, rest = divmod(len(below) - 1, len(headings) or 1)
    if len(headings) < 2 or period < 2 or rest or not all(below[1:]) or below[1 + period :] != below[1:-period]:
        return []
    rounds = [list(range(first, first + period)) for first in range(1, len(below), period)]
    fits = all(set(core) <= set(places) for core, places in zip(headings, rounds, strict=True))
    return labels + rounds if fits else []


def _group(phrase: Phrase, core: list[int], free: range, bands: list[Band], below: list[str], size: float) -> list[int]:
    """The columns under a heading: the widest run of named ones that it is centred over."""
    if not any(below[place] for place in core):
        nearest = min(core, key=lambda place: abs((bands[place].left + bands[place].right) / 2 - phrase.centre))
        return [nearest] if not core[0] or len(core) == 1 else core
    if len(core) == 1 and (not core[0] or below[core[0]].startswith("(")):
        return core
    runs = [
        list(range(first, last + 1))
        for first in range(max(free.start, 1), core[0] + 1)
        for last in range(core[-1], free.stop)
        if abs((bands[first].left + bands[last].right) / 2 - phrase.centre) < size and all(below[first : last + 1])
    ]
    is_title = len(free) == len(bands) and abs((bands[0].left + bands[-1].right) / 2 - phrase.centre) < size / 2
    if is_title and core[0] and all(LEVELS in name for name in below[1:]):
        return list(range(1, len(bands)))
    distinct = [run for run in runs if len({below[place] for place in run}) == len(run)]
    return max(distinct, key=len, default=core)
