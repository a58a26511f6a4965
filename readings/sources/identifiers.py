"""arXiv IDs and DOIs, however they are typed, linked or pasted. Links are parsed, never fetched."""

import re
import unicodedata
from dataclasses import dataclass, field
from urllib.parse import unquote

from readings.sources.errors import FinalError

MAX_IDENTIFIERS = 500
MAX_PASTE_CHARACTERS = 500_000
MAX_DOI_CHARACTERS = 255

# The archives that existed while IDs had the old form, which ended in March 2007.
ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|cond-mat|cs|dg-ga|"
    "funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math-ph|math|mtrl-th|nlin|nucl-ex|nucl-th|patt-sol|physics|plasm-ph|"
    "q-alg|q-bio|quant-ph|solv-int|supr-con"
)
ARXIV_SPELLING = (
    rf"(?ai:(?:(?<![a-z0-9-])(?P<archive>{ARCHIVES})(?:\.[a-z-]{{2,20}})?/(?P<old>\d{{7}})"
    r"|(?<!\d)(?<!\d\.)(?P<month>\d{4})\.(?P<number>\d{3,7}))"
    r"(?:v(?P<version>\d{1,4}))?)"
)
ARXIV = re.compile(rf"{ARXIV_SPELLING}(?!\.?\d)", re.A)
FIRST_ARXIV_YEAR = 1991
DOI_PREFIX = r"10\.\d{4,9}(?:\.\d+){0,3}/"
DOI = re.compile(rf"(?<![\d.]){DOI_PREFIX}[^\s\"“”{{}}|]+", re.A)
ARXIV_DOI = "10.48550/arxiv."
LINK = re.compile(r"https?://|www\.|\b[a-z0-9-]{1,63}\.(?:org|com|net|co|edu|io|gov)/", re.I)
NATURE_LINK = re.compile(r"\bnature\.com/articles/([a-z][\w-]+)", re.I)
# Between the parts of a link. A DOI may itself end in the check character ";2-#", or name a double issue as "3&4".
LINK_DELIMITER = re.compile(r"\?|(?<!;2-)#|&(?!\d)")
# What publishers' links put after the DOI.
LINK_TAIL = re.compile(r"(?:/(?:abstract|full|fulltext|html|meta|pdf|epdf)|\.pdf|/)$", re.I)
# bioRxiv and medRxiv, under both their prefixes. People copy the version and the view along with the DOI.
PREPRINT_DOI = re.compile(r"(10\.(?:1101|64898)/(?:\d{4}\.\d\d\.\d\d\.)?\d{6,})(?:v\d.*|[./+][a-z].*)?")
SEPARATOR = re.compile(r"\]\(|[,;](?=10\.\d{4}|\d{4}\.\d{4}|https?:|doi:|arxiv|[a-z-]{2,8}/\d{7})", re.I)
DECORATION = re.compile(r"\W*(?:arxiv|doi|and|[a-z-]+\.[a-z-]{2,20}\]|\d{1,3}[.)])?\W*|\[[a-z-]+\]\W*", re.I)
NEAR_MISS = re.compile(r"(?:\S*[:/])?(?:\d{7}|(?P<unpadded>[789](?:0[1-9]|1[0-2])\.\d{4}))(?:v\d+)?", re.I)
DASHES = str.maketrans(dict.fromkeys("‐‑‒–−", "-") | dict.fromkeys("\u200b\u00ad\ufeff\x00", ""))


@dataclass(frozen=True, slots=True)
class ArxivId:
    id: str
    version: int | None = None

    def __str__(self) -> str:
        return f"{self.id}v{self.version}" if self.version else self.id

    @property
    def year(self) -> int:
        in_century = int(self.id.rpartition("/")[2][:2])
        return FIRST_ARXIV_YEAR + (in_century - FIRST_ARXIV_YEAR) % 100


@dataclass(frozen=True, slots=True)
class Doi:
    id: str

    def __str__(self) -> str:
        return self.id


Identifier = ArxivId | Doi


@dataclass(frozen=True, slots=True)
class Refusal:
    text: str
    reason: str


@dataclass(slots=True)
class Paste:
    """What a pasted text holds. With neither identifiers nor refusals, it is words to search for."""

    identifiers: list[Identifier] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)


def read_paste(text: str) -> Paste:
    """Find every identifier in a list or an e-mail, and say why each near miss is none."""
    if len(text) > MAX_PASTE_CHARACTERS:
        raise FinalError(f"That text is too long: the limit is {MAX_PASTE_CHARACTERS:,} characters.")
    found: dict[str, Identifier] = {}
    refused: dict[str, str] = {}
    lines = unicodedata.normalize("NFKC", text).translate(DASHES).splitlines()
    leftovers = []
    for line in lines:
        others = []
        for word in SEPARATOR.sub(" ", line).split():
            try:
                if identifier := _recognise(word):
                    found.setdefault(identifier.id, identifier)
                elif len(word) > 40 or not DECORATION.fullmatch(word):
                    others.append(_trim(word))
            except FinalError as error:
                refused[_trim(word)] = str(error)
        if len(found) + len(refused) > MAX_IDENTIFIERS:
            raise FinalError(f"That is more than {MAX_IDENTIFIERS} IDs, the limit for one paste. Add them in parts.")
        leftovers.append(others)
    # In a list, every item was meant as an identifier. In prose, only a link on a line of its own was.
    is_list = all(len(others) < 3 for others in leftovers)
    for others in leftovers:
        for word in others:
            is_link = LINK.search(word) and len(others) == 1
            if is_link or (is_list and (found or refused or NEAR_MISS.fullmatch(word))):
                refused[word] = _why_not(word)
    return Paste(list(found.values()), [Refusal(*item) for item in refused.items()][:MAX_IDENTIFIERS])


def read_identifier(text: str) -> Identifier:
    paste = read_paste(text)
    if len(paste.identifiers) == 1:
        return paste.identifiers[0]
    if paste.identifiers:
        raise FinalError("Give one arXiv ID or DOI, not several.")
    raise FinalError(paste.refused[0].reason if paste.refused else _why_not(text))


def find_arxiv_id(text: str) -> ArxivId | None:
    """The first valid ID in a text that is known to be about arXiv. One that lacks a digit is not completed."""
    for match in ARXIV.finditer(text):
        try:
            return _arxiv_id(match)
        except FinalError:
            continue
    return None


def find_doi(text: str) -> str:
    """The first DOI in a text or link, in lower case, or an empty string."""
    is_link = bool(LINK.search(text))
    if is_link or "%2f" in text.lower():
        text = unquote(LINK_DELIMITER.sub(" ", text))
    if not (match := DOI.search(text)):
        return ""
    doi = _trim(match[0]).lower()
    if is_link:
        doi = LINK_TAIL.sub("", doi)
    if preprint := PREPRINT_DOI.fullmatch(doi):
        doi = preprint[1]
    return doi if DOI.fullmatch(doi) and doi.isprintable() and len(doi) <= MAX_DOI_CHARACTERS else ""


def _recognise(word: str) -> Identifier | None:
    if (doi := find_doi(word)) and not doi.startswith(ARXIV_DOI):
        return Doi(doi)
    if article := NATURE_LINK.search(word):
        return Doi(f"10.1038/{article[1].lower()[:100]}")
    if LINK.search(word) and "xiv" not in word.lower():
        return find_arxiv_id(unquote(word))  # on another site, a number that is no ID is not a mistake
    match = ARXIV.search(unquote(word))
    return _arxiv_id(match) if match else None


def _arxiv_id(match: re.Match[str]) -> ArxivId:
    year_month = match["month"] or match["old"][:4]
    version = int(match["version"]) if match["version"] else None
    if not 1 <= int(year_month[2:]) <= 12:
        raise FinalError(f"An arXiv ID begins with a year and a month, and there is no month {year_month[2:]}.")
    if version == 0:
        raise FinalError("arXiv's versions start at v1.")
    if match["old"]:
        return ArxivId(f"{match['archive'].lower()}/{match['old']}", version)
    if year_month < "0704":
        raise FinalError("IDs of this form began in April 2007 (0704). Earlier ones look like hep-th/9901001.")
    width = 4 if year_month < "1501" else 5
    number = int(match["number"])
    rule = f"An arXiv ID of that year has {width} digits after the dot"
    if len(match["number"]) > 5 or not 0 < number < 10**width:
        raise FinalError(f"{rule}, not all of them zero.")
    if len(match["number"]) < width:
        raise FinalError(
            f"{rule}. Did you mean {year_month}.{match['number']:0<{width}} (a spreadsheet drops a final zero) "
            f"or {year_month}.{number:0{width}}? Or was the end cut off?"
        )
    return ArxivId(f"{year_month}.{number:0{width}}", version)


def _why_not(word: str) -> str:
    if LINK.search(word):
        return "This link holds no arXiv ID or DOI. Paste the paper's DOI, or download its PDF and drop it here."
    if number := re.search(r"(?<!\d)(\d{7})(?:v\d+)?$", word):
        return f"An old arXiv ID needs its archive, as in quant-ph/{number[1]}."
    if (near := NEAR_MISS.fullmatch(word)) and near["unpadded"]:
        return f"Did you mean 0{near['unpadded']}? A spreadsheet drops the zero that such an arXiv ID begins with."
    return "This is neither an arXiv ID (like 1706.03762) nor a DOI (like 10.1145/3448016.3452841)."


def _trim(word: str) -> str:
    """Drop the punctuation of the sentence around a word. A DOI may itself end in a bracket that it opened."""
    word = word.lstrip("([<'\"“‘*`")
    unopened = {close: word.count(close) - word.count(opening) for opening, close in zip("([<", ")]>", strict=True)}
    end = len(word)
    while end and (word[end - 1] in ".,;:!?'\"”’*`" or unopened.get(word[end - 1], 0) > 0):
        end -= 1
        if word[end] in unopened:
            unopened[word[end]] -= 1
    return word[:end]
