"""Finds the title on the first page."""

import re

from readings.pdf.authors import find_people
from readings.pdf.byline import INSTITUTION
from readings.pdf.candidates import without_false_spaces
from readings.pdf.layout import SAME_BASELINE_POINTS, SAME_SIZE_SHARE, Page, is_just_below, rows
from readings.pdf.lines import Line, Style
from readings.pdf.names import MIN_NAME_WORDS
from readings.pdf.text import Joiner, plain

NOT_A_TITLE = re.compile(
    r"arxiv:|(?:research|original|review) (?:article|paper)$|(?:article|letter|abstract|contents)$|journal of"
    r"|(?:1|I)\.? introduction\b",
    re.I,
)

TITLE_BOTTOM_PAGE_SHARE = 0.6
OPEN_BLOCKS = 4  # a line may carry on any of the last so many
# To the body's size.
LARGE_TITLE_SIZE_RATIO = 1.3
PROMINENT_SIZE_RATIO = 1.1
MAX_TITLE_LEADING_EMS = 1.7
MAX_LARGE_TITLE_LEADING_EMS = 2.3
TITLE_LENGTHS = range(4, 300)  # in letters and digits

Block = list[Line]


def find_title(page: Page, body: Style, stated: str, common: set[str]) -> Block:
    """The lines that spell the metadata's title, if they are prominent; else the largest text that is no logo."""
    bottom = TITLE_BOTTOM_PAGE_SHARE * page.frame.size[1]
    upper = [line for row in rows(page.lines) for line in row if line.baseline < bottom]
    masthead = max((line.baseline for line in upper if plain(line.text).startswith("journalhomepage")), default=0)
    upper = [line for line in upper if line.baseline > masthead]
    blocks = [
        block
        for block in _blocks(upper, body, page.spacing)
        if len(plain(_words(block))) in TITLE_LENGTHS and not NOT_A_TITLE.match(_words(block))
    ]
    blocks.sort(key=lambda block: (round(block[0].size), block[0].style.bold), reverse=True)
    prominent = [block for block in blocks if block[0].size > PROMINENT_SIZE_RATIO * body.size]
    if spelling := [block for block in prominent if plain(_words(block)) == plain(stated)]:
        return spelling[0]
    if not blocks:
        return []
    if under := next((block for block in blocks[1:] if _is_logo_above(blocks[0], block, page, body, common)), None):
        return under
    rivals = (block for block in blocks[1:] if block in prominent or block[0].style.bold)
    return next((rival for rival in rivals if _outranks(rival, blocks[0], upper, common)), blocks[0])


def _blocks(lines: list[Line], body: Style, spacing: float) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        is_large = line.size > LARGE_TITLE_SIZE_RATIO * body.size
        leading = max(MAX_LARGE_TITLE_LEADING_EMS if is_large else 0, MAX_TITLE_LEADING_EMS * spacing)
        for block in blocks[-OPEN_BLOCKS:]:
            last = block[-1]
            beside = abs(line.baseline - last.baseline) < SAME_BASELINE_POINTS and is_large
            alike = abs(line.size - last.size) < SAME_SIZE_SHARE * line.size and line.style.bold == last.style.bold
            follows_colon = is_large and last.size > LARGE_TITLE_SIZE_RATIO * body.size and last.text.endswith(":")
            if (alike or follows_colon) and (
                beside or is_just_below(line, last, min(leading, MAX_LARGE_TITLE_LEADING_EMS))
            ):
                block.append(line)
                break
        else:
            blocks.append([line])
    return blocks


def _words(block: Block) -> str:
    return " ".join(line.text for line in block)


MAX_LOGO_WORDS = 3
BYLINE_REACH_POINTS = 60
ALIGNED_POINTS = 3


def _outranks(rival: Block, largest: Block, lines: list[Line], common: set[str]) -> bool:
    """Whether the largest text is only a logo or a figure's label, because the authors stand under a smaller one."""
    if len(_words(rival).split()) <= MAX_LOGO_WORDS or re.search(INSTITUTION, _words(rival), re.I):
        return False

    def heads_names(block: Block, other: Block) -> bool:
        top = block[-1].baseline
        end = other[0].baseline if other[0].baseline > top else float("inf")
        under = [line for line in lines if top < line.baseline < min(top + BYLINE_REACH_POINTS, end)]
        # More names in the block's own style only show that it is a part of the byline.
        return bool(find_people([line for line in under if line not in other and line.style != block[0].style], common))

    if heads_names(largest, rival) or not heads_names(rival, largest) or _is_list_of_names(rival, common):
        return False
    if rival[0].baseline < largest[0].baseline:
        return True
    return _could_be_logo(largest, rival)


def _could_be_logo(upper: Block, lower: Block) -> bool:
    """A subtitle is aligned with its title, and set in the same font."""
    one, other = upper[0].rect, lower[0].rect
    is_aligned = min(abs(one.x0 - other.x0), abs(one.x0 + one.x1 - other.x0 - other.x1) / 2) < ALIGNED_POINTS
    is_subtitle = is_aligned and upper[0].style.font == lower[0].style.font
    return len(_words(upper).split()) <= MAX_LOGO_WORDS and not is_subtitle


LETTERHEAD_PAGE_SHARE = 0.12
LETTERHEAD_REACH_POINTS = 110
UNDER_LETTERHEAD_SIZE_RATIO = 1.4  # to the body's size


def _is_logo_above(logo: Block, block: Block, page: Page, body: Style, common: set[str]) -> bool:
    """A company's report has its name in a top corner, and may be signed by no person."""
    mark, first = logo[-1], block[0]
    width, height = page.frame.size
    is_in_corner = mark.baseline < LETTERHEAD_PAGE_SHARE * height and not mark.rect.x0 < width / 2 < mark.rect.x1
    is_large = first.size > UNDER_LETTERHEAD_SIZE_RATIO * body.size
    if not (is_in_corner and is_large and 0 < first.baseline - mark.baseline < LETTERHEAD_REACH_POINTS):
        return False
    between = [line for line in page.lines if mark.baseline < line.baseline < first.baseline]
    # Two capitalised words may be a name as well as a title.
    is_wordy = len(_words(block).split()) > MIN_NAME_WORDS and not _is_list_of_names(block, common)
    is_bolder = first.style.bold and not mark.style.bold
    return _could_be_logo(logo, block) and (is_wordy or is_bolder) and not find_people(between, common)


def _is_list_of_names(block: Block, common: set[str]) -> bool:
    return 2 * len(" ".join(find_people(block, common))) > len(_words(block))


NOTE_SIGNS = "*∗†‡§¶⋆★☆✩✶"
NAME_WITH_STAR = re.compile(r"(?<!\w)[A-Z][*∗]")  # as in "A* search" and "C*-algebra"


def title_text(lines: list[Line], page: Page, stated: str, joiner: Joiner) -> str:
    notes = {
        line.text[0]
        for line in page.lines + page.furniture
        if 0 in line.raised and line.baseline > page.frame.size[1] / 2
    }
    texts = [_without_note_marks(line, notes if line is lines[-1] else set()) for line in lines]
    text = joiner.join(texts)
    # Capitals hide the spelling that the metadata keeps.
    is_stated = plain(text) == plain(stated) and not re.search(r"[\\${}_]", stated)
    return " ".join(stated.split()) if text.isupper() and is_stated and not stated.islower() else text


def _without_note_marks(line: Line, notes: set[str]) -> str:
    """`notes` are the marks of the page's footnotes: any other raised digit is an exponent."""
    end = len(line.text)
    while end and (end - 1 in line.raised or line.text[end - 1] in f" {NOTE_SIGNS}"):
        end -= 1
    marks = line.text[end:].strip()
    is_lettered = re.fullmatch(r"[a-z]\)", marks) and "(" not in line.text
    is_note = is_lettered or all(char in notes or not (char.isalnum() or char in "+-−′") for char in marks)
    if not (end and is_note) or NAME_WITH_STAR.match(line.text, end - 1):
        end = len(line.text)
    text = without_false_spaces(line, end)
    return re.sub(rf"(?<=\w\w)[{NOTE_SIGNS}]+(?=:)", "", text)
