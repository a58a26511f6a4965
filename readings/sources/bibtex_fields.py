"""BibTeX's fields: which of them a paper keeps, and what they say about it."""

import re
from collections.abc import Mapping

from readings.sources.latex import escaped, to_text
from readings.sources.record import without_tags

Fields = dict[str, str]

# The fields that each of a paper's details is read from: the first that is there.
SOURCES = {
    "title": ("title",),
    "venue": ("journal", "booktitle", "eventtitle", "school", "institution"),
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "pages": ("pages",),
    "publisher": ("publisher",),
}
# BibTeX's and BibLaTeX's other fields that describe the work, and a few that styles and databases add. A field of
# somebody's own making may hold private words, and these are the whole library's.
FURTHER = frozenset(
    """addendum address adsurl articleno booksubtitle booktitleaddon chapter collaboration copyright date day edition
    editoratype editorbtype editorctype editortype eid entrysubtype eprint eprintclass eprinttype eventdate howpublished
    isan isbn ismn isrn issn issuetitle iswc journalsubtitle key label langid language mainsubtitle maintitle month
    mrnumber nameaddon note numpages organization origdate origlanguage origlocation origpublisher origtitle pagetotal
    pagination part pmcid pmid pubstate reportnumber series shortauthor shorthand shortjournal shortseries shorttitle
    slaccitation sortkey sortname sorttitle titleaddon type urldate venue version volumes year""".split()  # noqa: SIM905
)
KEPT = {*FURTHER, "doi"} | {name for names in SOURCES.values() for name in names}
# The fields that list people.
ROLES = ("author", "editor", "editora", "editorb", "editorc", "translator", "bookauthor", "holder", "commentator")
# Without braces, styles would change their case, or read an "and" as parting a list.
BRACED = ("address", "eventtitle", "series", "shorttitle")
ARXIV_AS_VENUE = re.compile(r"arxiv\b|corr$", re.I)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def field_text(tex: str) -> str:
    return without_tags(" ".join(to_text(tex).split()))


def source_of(detail: str, fields: Mapping[str, str]) -> str:
    """The name of the field that gives this detail, or an empty string."""
    return next((name for name in SOURCES[detail] if name in fields), "")


def as_fields(**texts: str) -> Fields:
    """For the formats that hold plain text."""
    return {name: f"{{{escaped(text)}}}" if name in BRACED else escaped(text) for name, text in texts.items() if text}


def date_fields(year: int | None, month: int | None = None, day: int | None = None) -> Fields:
    """BibLaTeX reads the date, and BibTeX the month."""
    if not (year and month and 1 <= month <= 12):
        return {}
    date = f"{year}-{month:02}" + (f"-{day:02}" if day and 1 <= day <= 31 else "")
    return {"date": date, "month": MONTHS[month - 1]}


def thesis(genre: str) -> tuple[str, str]:
    """The entry type for a thesis of this genre, and the `type` to print. An unknown degree is not called a PhD."""
    if re.search(r"(?i)master|\bm\.?(?:sc?|a)\b", genre):
        return "mastersthesis", genre
    return "phdthesis", genre or "Thesis"
