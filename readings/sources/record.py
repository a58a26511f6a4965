"""What a source knows about a paper, and when two such records are one paper."""

import html
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from rapidfuzz.distance import Levenshtein

from readings.sources.folding import fold
from readings.sources.names import family_key, title_key
from readings.sources.people import Names, credited, whole_names

HTML_TAG = re.compile(
    r"</?(?:[a-z]+:[\w-]+|i|b|u|em|strong|sub|sup|sc|scp|span|tt|p|br|italic|bold)"
    r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>""",
    re.I,
)
SCRIPT = re.compile(r"<(?:jats:)?(su[bp])>([\d+−–()-]+)</(?:jats:)?\1>", re.I)
SCRIPTS = {
    "sup": str.maketrans("0123456789+-−–()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾"),
    "sub": str.maketrans("0123456789+-−–()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎"),
}
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff]")
MAX_TYPOS = 2  # one more would forgive a "not"


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """An unknown text is empty. Authors are written given name first; `kind` is a BibTeX entry type."""

    title: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    abstract: str = ""
    arxiv_id: str = ""
    arxiv_version: int | None = None
    doi: str = ""
    url: str = ""
    kind: str = "misc"
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    publisher: str = ""
    categories: tuple[str, ...] = ()
    comment: str = ""
    withdrawn: bool = False
    # Where a source gives names in parts, `authors` follows from these.
    names: Names = field(default_factory=dict, hash=False)
    # All else that is needed to cite it, as TeX by BibTeX's field names.
    bibtex_fields: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        if people := credited(self.names):
            object.__setattr__(self, "authors", whole_names(people))

    @property
    def first_author_key(self) -> str:
        return family_key(self.authors[0]) if self.authors else ""


def is_close_match(wanted: Record, found: Record) -> bool:
    """Whether a search hit is the work asked for. Search engines always answer, often with another paper."""
    titles = title_key(wanted.title), title_key(found.title)
    if not all(titles) or telling_marks(wanted.title) != telling_marks(found.title):
        return False
    if wanted.year and found.year and abs(wanted.year - found.year) > 2:
        return False
    if wanted.authors and wanted.first_author_key not in map(family_key, found.authors):
        return False
    return Levenshtein.distance(*titles) <= min(MAX_TYPOS, len(titles[0]) // 15)


def telling_marks(title: str) -> list[str]:
    """What makes another work of a title, though it is only a character or two: Part II, GPT-3, C++."""
    return re.findall(r"\d+|[+#]|\b(?:i{1,3}|iv|vi{0,3}|ix)\b", fold(title))


def printable(text: str) -> str:
    return unicodedata.normalize("NFC", UNPRINTABLE.sub("", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def without_markup(text: str) -> str:
    """Plain text from the HTML or JATS that publishers leave in titles and abstracts."""
    text = re.sub(r"<jats:title>\s*(?:abstract|summary)\s*</jats:title>", "", text, flags=re.I)
    text = re.sub(r"</(?:jats:)?(?:p|title)>|<br ?/?>", " ", text)
    return one_line(html.unescape(without_tags(text)))


def without_tags(text: str) -> str:
    """A power stays one: 10<sup>6</sup> is not 106."""
    if "<" not in text:
        return text
    return HTML_TAG.sub("", SCRIPT.sub(lambda found: found[2].translate(SCRIPTS[found[1].lower()]), text))


def year_in(text: str) -> int | None:
    found = re.search(r"(?<!\d)(1[0-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)", text)
    return int(found[1]) if found else None


def web_address(text: str) -> str:
    """The text if it is an http(s) address, which is all that may become a link."""
    text = one_line(text)
    return text if re.fullmatch(r"https?://\S{1,1990}", text, re.I) else ""
