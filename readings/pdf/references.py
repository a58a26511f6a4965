"""Cuts the reference list into entries."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from readings.pdf.entry import Entry, parse_entries, with_whole_links
from readings.pdf.geometry import union
from readings.pdf.identifiers import cited_arxiv_id, printed_doi
from readings.pdf.layout import Page
from readings.pdf.lines import Line
from readings.pdf.model import Reference
from readings.pdf.offered import Target
from readings.pdf.printed import printed
from readings.pdf.text import Joiner

BRACKETED = re.compile(r"\[([^\]]{1,40})\] ?")
RAISED = re.compile(r"(\d{1,4})(?!\d) ?")
COUNTED = re.compile(r"\(?(\d{1,4})(?:[.)](?!\d)| |$) ?")
ID_RESOLVER = re.compile(r"https?://(?:www\.|dx\.)?(?:doi|arxiv)\.org/")
TYPEWRITER = re.compile(r"(?i:mono|monl|courier|cmtt|sftt|txtt|consol|typewriter)")
MAX_SCRAP_CHARACTERS = 8  # too short to be an entry
MIN_UNDATED_TAIL_ENTRIES = 3
MIN_UNHEADED_ENTRIES = 3
MIN_DATED_ENTRY_SHARE = 0.5
LIST_SIZE_SAMPLE_LINES = 12
LIST_SIZE_TOLERANCE_SHARE = 0.07


def read_references(
    lines: list[Line], pages: list[Page], targets: tuple[Target, ...], joiner: Joiner
) -> list[Reference]:
    lines = in_list_size(lines)
    if not lines:
        return []
    labels = (BRACKETED, RAISED if 0 in lines[0].raised else COUNTED)
    label = next((pattern for pattern in labels if pattern.match(lines[0].text)), None)
    if label:
        starts = labelled_starts(lines, label)
    else:
        starts = linked_starts(lines, pages, targets) or hanging_starts(lines) or spaced_starts(lines)
    blocks, keys, entries = [], [], []
    for start, end in pairwise([*sorted(starts), len(lines)]):
        block = until_break(lines[start:end], pages[0].spacing)
        entry, key = printed(block, joiner), ""
        if label and (labelled := label.match(entry.text)):
            entry, key = entry.after(labelled.end()), labelled[1].replace(" +", "+").replace("+ ", "+")
        if len(entry.text) > MAX_SCRAP_CHARACTERS:
            blocks.append(block)
            keys.append(key)
            entries.append(entry)
    references = []
    for block, key, entry, parsed in zip(blocks, keys, entries, parse_entries(entries), strict=True):
        first = block[0]
        rect = union(line.rect for line in block if (line.page, line.column) == (first.page, first.column))
        fields = with_linked_ids(parsed, block, pages)
        box = pages[first.page - 1].frame.box(rect)
        references.append(Reference(with_whole_links(entry.text), key, *fields, page=first.page, box=box))
    return references if label else without_undated_tail(references)


def with_linked_ids(entry: Entry, lines: list[Line], pages: list[Page]) -> Entry:
    """A link has its address whole where the print breaks it, and many journals link a DOI that they do not print."""
    addresses = " ".join(
        link.address
        for line in lines
        for link in pages[line.page - 1].links
        if ID_RESOLVER.match(link.address) and line.rect.holds_centre_of(link.rect)
    )
    cited, doi = cited_arxiv_id(addresses), printed_doi(addresses)
    # A link that a program made from the print ends where the line does.
    is_cut = entry.doi and entry.doi.startswith(doi or "")
    return entry._replace(arxiv_id=entry.arxiv_id or (cited.id if cited else None), doi=entry.doi if is_cut else doi)


def without_undated_tail(references: list[Reference]) -> list[Reference]:
    """The authors' addresses or biographies often follow the list in its own type. They give no year."""
    last_dated = max((at for at, reference in enumerate(references) if reference.year), default=len(references))
    undated = references[last_dated + 1 :]
    return references[: last_dated + 1] if len(undated) >= MIN_UNDATED_TAIL_ENTRIES else references


def unheaded_list(lines: list[Line]) -> list[Line]:
    """Some journals print the list under a bare rule. It starts at the last "[1]" or "¹", if 2 and 3 follow."""
    for at in reversed(range(len(lines))):
        first = lines[at]
        raised = 0 in first.raised and first.page > 1  # On the first page, raised numbers mark addresses.
        if re.match(r"1 ?[A-Z]" if raised else r"\[1\]( [A-Z]|$)", first.text):
            # Below a rule across two columns, the end of the text comes between the list's left and right halves.
            listed = [
                line for line in lines[at:] if abs(line.size - first.size) < LIST_SIZE_TOLERANCE_SHARE * first.size
            ]
            starts = labelled_starts(listed, RAISED if raised else BRACKETED)
            # Footnotes count up too, but few of them give a year.
            dated = sum(bool(re.search(r"\(\d{4}\)", line.text)) for line in listed)
            are_footnotes = raised and dated <= MIN_DATED_ENTRY_SHARE * len(starts)
            return listed if len(starts) >= MIN_UNHEADED_ENTRIES and not are_footnotes else []
    return []


def in_list_size(lines: list[Line]) -> list[Line]:
    """Leave out footnotes and whatever else is set in another size than the list's first lines."""
    sizes = Counter(size for line in lines[:LIST_SIZE_SAMPLE_LINES] for size in text_sizes(line))
    usual = max(sizes, key=sizes.__getitem__, default=0)
    return [
        line
        for line in lines
        if any(abs(size - usual) < LIST_SIZE_TOLERANCE_SHARE * usual for size in text_sizes(line))
        or TYPEWRITER.search(line.style.font)
        or is_link_or_label(line)
    ]


def text_sizes(line: Line) -> set[float]:
    """A line may be mostly a link or small capitals, which have sizes of their own."""
    return {style.size for style in (line.style, line.opening) if not TYPEWRITER.search(style.font)}


def is_link_or_label(line: Line) -> bool:
    return 0 not in line.raised and bool(re.match(r"\S*[/\]]\S*(?: |$)|URL ", line.text))


MAX_LABEL_STEP = 3  # the count goes on past labels that were missed


def labelled_starts(lines: list[Line], label: re.Pattern[str]) -> list[int]:
    found = {
        at: match[1]
        for at, line in enumerate(lines)
        if (match := label.match(line.text)) and (label is not RAISED or 0 in line.raised)
    }
    if not next(iter(found.values()), "").isdecimal():
        return [at for at, key in found.items() if is_key(key, lines[at], lines[0])]
    numbers = {at: int(key) for at, key in found.items() if key.isdecimal()}
    last_seen = {number: at for at, number in numbers.items()}
    starts: list[int] = []
    for at, number in numbers.items():
        due = numbers[starts[-1]] + 1 if starts else number
        if number == due or (due < number < due + MAX_LABEL_STEP and last_seen.get(due, 0) < at):
            starts.append(at)
        elif number == due - 1 and outdent(lines[at], lines[starts[-1]]) > MIN_HANGING_INDENT_EMS:
            starts[-1] = at  # the other was a volume or a page that happened to open a line
    return starts


def is_key(key: str, line: Line, first: Line) -> bool:
    """ "[Own19]" or "[Owner]", but not the "[cs.LG]" or "[Online]" that happens to open a line."""
    return bool(re.search(r"\d", key)) or (
        key[0].isupper()
        and line.text[len(key) + 2 :][:1] in ("", " ")
        and outdent(first, line) < MIN_HANGING_INDENT_EMS
    )


def outdent(line: Line, other: Line) -> float:
    """How many ems a line starts left of another in its column."""
    return (other.rect.x0 - line.rect.x0) / line.size if (line.page, line.column) == (other.page, other.column) else 0


TARGET_OUTDENT_POINTS = 20  # how far a link's target may lie left of its column
TARGET_RISE_POINTS = 2  # how far it may lie above the baseline of the line before its entry


def linked_starts(lines: list[Line], pages: list[Page], targets: tuple[Target, ...]) -> list[int]:
    """LaTeX leaves a link target above each entry. They are trusted when each falls on a line of its own."""
    on_page = defaultdict(list)
    for at, line in enumerate(lines):
        on_page[line.page].append(at)
    starts = set()
    for target in targets:
        if target.x is None or target.y is None or target.page not in on_page:
            return []
        page = pages[target.page - 1]
        x, y = page.frame.shown(target.x, target.y)
        column = 0 if page.gutter is None else 1 if x > page.gutter - TARGET_OUTDENT_POINTS else -1
        place = column, y + TARGET_RISE_POINTS
        before = [at for at in on_page[target.page] if (lines[at].column, lines[at].baseline) < place]
        starts.add(before[-1] + 1 if before else on_page[target.page][0])
    sound = all(at < len(lines) and (at == 0 or lines[at - 1].text[-1] not in ",-") for at in starts)
    hanging = set(hanging_starts(lines))
    return sorted(starts) if sound and 0 in starts and len(starts) == len(targets) and hanging <= starts else []


MIN_HANGING_INDENT_EMS = 0.4
MAX_UNINDENTED_LINE_SHARE = 0.85


def hanging_starts(lines: list[Line]) -> list[int]:
    """Entries start at the margin and go on indented."""
    columns = defaultdict(list)
    for line in lines:
        columns[line.page % 2, line.column].append(line.rect.x0)
    margins = {column: (min(lefts), max(lefts)) for column, lefts in columns.items()}
    starts = []
    for at, line in enumerate(lines):
        left, deepest = margins[line.page % 2, line.column]
        indent = left + MIN_HANGING_INDENT_EMS * line.size
        # A column whose lines all start alike may hold nothing but the end of an entry.
        is_tail = (
            deepest < indent
            and at
            and not (lines[at - 1].text[-1] in ".)0123456789" and re.match(r"(?!URL|DOI|ISBN)[^\W\da-z]", line.text))
        )
        if line.rect.x0 < indent and not is_tail:
            starts.append(at)
    if all(deepest < left + MIN_HANGING_INDENT_EMS * lines[0].size for left, deepest in margins.values()):
        return []
    return starts if len(starts) < MAX_UNINDENTED_LINE_SHARE * len(lines) and starts[0] == 0 else []


MIN_LEADING_EMS = 0.8
MIN_ENTRY_STEP_LEADINGS = 1.15
MAX_ENTRY_STEP_LEADINGS = 3
NEW_COLUMN_RISE_POINTS = 1
FULL_LINE_WIDTH_SHARE = 0.97


def spaced_starts(lines: list[Line]) -> list[int]:
    """With no indent, an entry starts after extra space, or after a line that ends short with a full stop."""
    steps = [below.baseline - above.baseline for above, below in pairwise(lines)]
    leading = min((step for step in steps if step > MIN_LEADING_EMS * lines[0].size), default=0)
    widest = max(line.rect.width for line in lines)
    is_spaced = any(MIN_ENTRY_STEP_LEADINGS * leading < step < MAX_ENTRY_STEP_LEADINGS * leading for step in steps)
    starts = [0]
    for at, step in enumerate(steps, 1):
        ended = lines[at - 1].text.endswith(".") and lines[at].text[0].isupper()
        ended_short = not is_spaced and lines[at - 1].rect.width < FULL_LINE_WIDTH_SHARE * widest
        if step > MIN_ENTRY_STEP_LEADINGS * leading or (ended and (step < -NEW_COLUMN_RISE_POINTS or ended_short)):
            starts.append(at)
    return starts


MAX_STEP_IN_ENTRY_EMS = 2.8


def until_break(entry: list[Line], spacing: float) -> list[Line]:
    """Text far below an entry's last line is not part of it."""
    for at, (above, below) in enumerate(pairwise(entry), 1):
        if above.page == below.page and below.baseline - above.baseline > MAX_STEP_IN_ENTRY_EMS * above.size * spacing:
            return entry[:at]
    return entry
