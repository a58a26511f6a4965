"""Reads the first page: title, authors, abstract, identifiers and year."""

import re
from statistics import median

from readings.pdf.candidates import Heading
from readings.pdf.headings import RUN_IN_ABSTRACT
from readings.pdf.identifiers import printed_doi, stamped_arxiv_id
from readings.pdf.layout import SAME_BASELINE_POINTS, SAME_SIZE_SHARE, Page, is_just_below, rows
from readings.pdf.lines import Line, Style
from readings.pdf.names import is_name
from readings.pdf.offered import Offered
from readings.pdf.text import Joiner, plain
from readings.sources.identifiers import ArxivId

NOT_A_TITLE = re.compile(
    r"arxiv:|(?:research|original|review) (?:article|paper)$|(?:article|letter|abstract)$|journal of", re.I
)
AFFILIATION = re.compile(
    r"\b(?:univ|institu|depart|dept|labor|college|school|facult|research|cent(?:er|re)|academ|hospital|corporat"
    r"|technolog|scien|engineer|politec|polytec|foundation|[ée]cole|intelligence|division|program)"
    r"|\b(?:labs?|inc|ltd|gmbh|group|team|google|microsoft|facebook|meta|deepmind|openai|nvidia|amazon|ibm|usa|uk"
    r"|(?-i:AI)|street|road|avenue|received|accepted|united|article|equal|corresponding)\b",
    re.I,
)
HONOURS = re.compile(r"(?:\w+ ){0,2}(?:member|fellow)|ieee|acm|jr|ph\.?d|m\.?d|m\.?sc|mph", re.I)
AFTER_ABSTRACT = re.compile(
    r"(?:key ?words|index terms|ccs concepts|categories and subject|acm reference format)\b", re.I
)
YEAR = r"(?<![\d./-])((?:19|20)\d\d)(?![\d/])"


YEAR_CUES = (
    "©|copyright",
    "published",
    r"proceedings|conference|symposium|workshop|journal|volume|vol\.",
    r"\b(?:january|february|march|april|may|june|july|august|september|october|november|december)\b",
)


TITLE_BOTTOM_PAGE_SHARE = 0.6
OPEN_BLOCKS = 4  # a line may carry on any of the last so many
# To the body's size.
LARGE_TITLE_SIZE_RATIO = 1.3
STATED_TITLE_SIZE_RATIO = 1.1
MAX_TITLE_LEADING_EMS = 1.7
MAX_LARGE_TITLE_LEADING_EMS = 2.3
TITLE_LENGTHS = range(4, 300)  # in letters and digits


def find_title(page: Page, body: Style, offered: Offered) -> list[Line]:
    """The lines that spell the metadata's title, if they are prominent; else the largest text in the upper page."""
    bottom = TITLE_BOTTOM_PAGE_SHARE * page.frame.size[1]
    upper = [line for row in rows(page.lines) for line in row if line.baseline < bottom]
    masthead = max(
        (line.baseline for line in upper if line.text.lower().replace(" ", "").startswith("journalhomepage")), default=0
    )
    upper = [line for line in upper if line.baseline > masthead]
    blocks: list[list[Line]] = []
    for line in upper:
        is_large = line.size > LARGE_TITLE_SIZE_RATIO * body.size
        leading = MAX_LARGE_TITLE_LEADING_EMS if is_large else MAX_TITLE_LEADING_EMS
        for block in blocks[-OPEN_BLOCKS:]:
            last = block[-1]
            beside = abs(line.baseline - last.baseline) < SAME_BASELINE_POINTS and is_large
            alike = abs(line.size - last.size) < SAME_SIZE_SHARE * line.size and line.style.bold == last.style.bold
            if alike and (beside or is_just_below(line, last, leading)):
                block.append(line)
                break
        else:
            blocks.append([line])
    texts = [(" ".join(line.text for line in block), block) for block in blocks]
    texts = [
        (text, block) for text, block in texts if len(plain(text)) in TITLE_LENGTHS and not NOT_A_TITLE.match(text)
    ]
    stated = [
        block
        for text, block in texts
        if plain(text) == plain(offered.title) and block[0].size > STATED_TITLE_SIZE_RATIO * body.size
    ]
    options = stated or [block for _, block in texts]
    return max(options, key=lambda block: (round(block[0].size), block[0].style.bold), default=[])


def title_text(lines: list[Line], joiner: Joiner) -> str:
    texts = [re.sub(r"\s*[*∗†‡⋆★]+$", "", _without_note_mark(line)) or line.text for line in lines]
    return joiner.join(texts)


def _without_note_mark(line: Line) -> str:
    is_marked = re.search(r"[a-z]\)$", line.text) and len(line.text) - 1 in line.raised and "(" not in line.text
    return line.text[: -len("a)")] if is_marked else line.text


AUTHOR_SIZE_TOLERANCE_POINTS = 0.3
MIN_NAME_PIECE_SHARE = 0.5  # a line with fewer names among its pieces is an address


def find_authors(lines: list[Line], offered: Offered) -> tuple[str, ...]:
    """Names in the lines between title and abstract. Affiliations differ from the first name in style or wording."""
    names: list[str] = []
    first: Line | None = None
    for row in rows(lines):
        for line in row:
            if first and (
                line.opening.font != first.opening.font
                or abs(line.opening.size - first.opening.size) > AUTHOR_SIZE_TOLERANCE_POINTS
            ):
                continue
            pieces = [piece.strip(" .") for piece in re.split(r"[,;&·•|]|\b(?:and|AND|by)\b", separated(line))]
            pieces = [piece for piece in pieces if len(piece) > 1 and "@" not in piece and not HONOURS.fullmatch(piece)]
            # ACM's journals set names in capitals, and their addresses after them on the same line.
            in_capitals = bool(pieces) and pieces[0].isupper()
            pieces = [piece for piece in pieces if piece.isupper() and " " in piece] if in_capitals else pieces
            found = [piece for piece in pieces if is_name(piece) and not AFFILIATION.search(piece)]
            is_address = pieces and (pieces[0] not in found or len(found) < MIN_NAME_PIECE_SHARE * len(pieces))
            if found and not is_address and (in_capitals or not first or not is_under_address(line, lines, first)):
                first = first or line
                names += [name.title() if name.isupper() else name for name in found]
    if not names:
        printed = plain(" ".join(line.text for line in lines))
        stated = re.split(r" ?[,;] ?(?:and )?| and ", offered.author)
        names = [name for name in stated if plain(name) and plain(name) in printed]
    return tuple(dict.fromkeys(names))


MAX_USUAL_SPACE_EMS = 0.33
MIN_PARTING_SPACE_RATIO = 1.7  # to the line's usual space
MIN_PARTING_SPACE_EMS = 0.45


def separated(line: Line) -> str:
    """Some papers part names by nothing but spaces a little wider than those inside a name."""
    text = list(line.text)
    spaces = {at: line.edges[at + 1] - line.edges[at] for at, char in enumerate(text) if char == " "}
    for at, width in spaces.items():
        usual = min(median(spaces.values()), MAX_USUAL_SPACE_EMS * line.size)
        if width > max(MIN_PARTING_SPACE_RATIO * usual, MIN_PARTING_SPACE_EMS * line.size):
            text[at] = ","
    for at in line.raised:
        text[at] = ","
    return re.sub(r"\([^)]*\)|[*∗†‡§¶⋆★♠♣♦♢♥♡✉\d]", ",", "".join(text))


MAX_ADDRESS_LEADING_EMS = 1.45


def is_under_address(line: Line, lines: list[Line], first: Line) -> bool:
    """Whether a line hangs right under an address or, where names and addresses look alike, under a single name."""
    uniform = any(other.opening == first.opening and AFFILIATION.search(other.text) for other in lines)
    for above in lines:
        if is_just_below(line, above, MAX_ADDRESS_LEADING_EMS):
            if AFFILIATION.search(above.text) or above.opening.font != first.opening.font:
                return True
            if (
                uniform
                and "," not in separated(above).strip(", ")
                and not re.search(r"\band\b|,$", above.text + line.text)
            ):
                return True
    return False


USUAL_BYLINE_HEIGHT_POINTS = 60


def find_byline(page: Page, title: list[Line], following: list[Line]) -> list[Line]:
    """The lines between the title and the first of what follows it."""
    if not title:
        return []
    top = title[-1].baseline
    below = (line.rect.y0 for line in following if line.page == 1 and line.rect.y0 > top)
    bottom = min(below, default=top + USUAL_BYLINE_HEIGHT_POINTS)
    return [line for line in page.lines if top < line.baseline < bottom and line not in title]


def find_imprint(page: Page, elsewhere: set[Line]) -> list[Line]:
    """The first page's small print, where a publisher puts the date and the DOI."""
    lines = [line for line in page.lines if not line.prose or re.match(r"(?i)doi\b|https?://doi", line.text)]
    return page.furniture + [line for line in lines if line not in elsewhere]


def find_abstract(under: dict[Heading | None, list[Line]], title: list[Line]) -> list[Line]:
    for heading, lines in under.items():
        if heading and heading.role == "abstract":
            return lines if heading.run_in else lines[len(heading.lines) :]
    return unheaded_abstract([line for line in under[None] if line.page == 1 and line not in title])


ABSTRACT_SIZE_TOLERANCE_SHARE = 0.05
MAX_STEP_IN_ABSTRACT_EMS = 4


def abstract_text(lines: list[Line], joiner: Joiner) -> str | None:
    kept: list[Line] = []
    for line in lines:
        if AFTER_ABSTRACT.match(line.text):
            break
        if not kept or (
            abs(line.size - kept[0].size) < ABSTRACT_SIZE_TOLERANCE_SHARE * line.size
            and line.rect.shared_width(kept[0].rect) > 0
        ):
            if (
                kept
                and line.page == kept[-1].page
                and line.baseline - kept[-1].baseline > MAX_STEP_IN_ABSTRACT_EMS * line.size
            ):
                break
            kept.append(line)
        elif kept[-1].column != line.column and line.style == kept[0].style and not kept[-1].text.endswith("."):
            kept.append(line)
    texts = [line.text for line in kept]
    if kept:  # footnote marks often close an abstract
        texts[-1] = texts[-1][: max((at + 1 for at in range(len(texts[-1])) if at not in kept[-1].raised), default=0)]
    text = joiner.join(texts)
    opening = RUN_IN_ABSTRACT.match(text)
    return text[opening.end() if opening else 0 :] or None


MIN_ABSTRACT_LINES = 3
MIN_LOWER_CASE_WORDS = 4  # in each of them but the last
ADDRESS_OPENING_CHARACTERS = 25


def unheaded_abstract(lines: list[Line]) -> list[Line]:
    """Where nothing is headed "Abstract": the first paragraph of three long lines or more."""
    for at, line in enumerate(lines[: 1 - MIN_ABSTRACT_LINES]):
        opening = lines[at : at + MIN_ABSTRACT_LINES]
        is_text = all(
            len(re.findall(r"\b[a-z]{2,}", one.text)) >= MIN_LOWER_CASE_WORDS and "@" not in one.text
            for one in opening[:-1]
        )
        alike = all(one.size == line.size for one in opening)
        if is_text and alike and not AFFILIATION.search(line.text[:ADDRESS_OPENING_CHARACTERS]):
            return lines[at:]
    return []


def own_arxiv_id(page: Page) -> ArxivId | None:
    """Only arXiv's stamp counts: any other identifier on the page may be that of a cited paper."""
    texts = page.sideways, *(line.text for line in page.furniture + page.lines)
    return next(filter(None, map(stamped_arxiv_id, texts)), None)


def own_doi(margins: list[Line], offered: Offered, joiner: Joiner) -> str | None:
    doi = printed_doi(joiner.text_of(margins)) or printed_doi(offered.subject)
    return None if doi and re.search(r"n{5}|x{5}|1122445\.1122456", doi) else doi  # left over from ACM's template


IMPRINT_TOP_PAGE_SHARE = 0.9


def publication_year(arxiv_id: str | None, margins: list[Line], page: Page, joiner: Joiner) -> int | None:
    if arxiv_id:
        return ArxivId(arxiv_id).year
    text = joiner.text_of(margins)
    for cue in YEAR_CUES:
        if found := re.search(rf"(?:{cue}).{{0,90}}?{YEAR}", text, re.I):
            return int(found[1])
    top = IMPRINT_TOP_PAGE_SHARE * page.frame.size[1]
    imprint = [line for line in margins if line.baseline > top and 0 not in line.raised]
    found = re.search(YEAR, joiner.text_of(page.furniture + imprint))
    return int(found[1]) if found else None
