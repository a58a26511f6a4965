"""Records from CSL items, the JSON that reference managers export and that Crossref's API is modelled on."""

from itertools import takewhile
from typing import Any

from readings.sources.bibtex_fields import Fields, as_fields, date_fields, thesis
from readings.sources.identifiers import find_doi
from readings.sources.people import Name, person, read_name, with_particle
from readings.sources.record import Record, one_line, web_address, without_markup, year_in

KINDS = {
    "article-journal": "article",
    "journal-article": "article",
    "paper-conference": "inproceedings",
    "proceedings-article": "inproceedings",
    "chapter": "incollection",
    "book-chapter": "incollection",
    "book": "book",
    "monograph": "book",
    "edited-book": "book",
    "thesis": "phdthesis",
    "dissertation": "phdthesis",
    "report": "techreport",
    "article-magazine": "article",
    "article-newspaper": "article",
    "entry-encyclopedia": "incollection",
    "manuscript": "unpublished",
}
ROLES = {"author": "author", "editor": "editor", "translator": "translator", "container-author": "bookauthor"}
FURTHER = {
    "edition": "edition",
    "collection-title": "series",
    "chapter-number": "chapter",
    "publisher-place": "address",
    "event-title": "eventtitle",
    "event-place": "venue",
    "genre": "type",
    "version": "version",
    "title-short": "shorttitle",
    "container-title-short": "shortjournal",
    "number-of-pages": "pagetotal",
    "language": "langid",
    "license": "copyright",
    "ISBN": "isbn",
    "ISSN": "issn",
    "PMID": "pmid",
    "PMCID": "pmcid",
}
# All that a record is made from.
VARIABLES = {*ROLES, *FURTHER, "type", "title", "subtitle", "issued", "accessed", "abstract", "DOI", "URL"}
VARIABLES |= {"container-title", "volume", "issue", "number", "page", "publisher"}


def record_from_csl(item: dict[str, Any]) -> Record:
    title, subtitle = (without_markup(text_of(item.get(key))) for key in ("title", "subtitle"))
    if subtitle.lower() not in title.lower():
        title = f"{title.rstrip(':')}: {subtitle}" if title else subtitle
    people = {role: list(filter(None, map(_name, list_of(item.get(key))))) for key, role in ROLES.items()}
    date = _date(item.get("issued")) or _date(item.get("published"))
    kind, fields = KINDS.get(text_of(item.get("type")), "misc"), _further(item, date)
    venue = without_markup(text_of(item.get("container-title") or item.get("event-title")))
    publisher = without_markup(text_of(item.get("publisher")))
    if kind == "phdthesis":
        kind, genre = thesis(without_markup(text_of(item.get("genre") or item.get("degree"))))
        venue, publisher, fields = publisher or venue, "", fields | as_fields(type=genre)
    return Record(
        title=title,
        names={role: names for role, names in people.items() if names},
        year=date[0] if date else None,
        abstract=without_markup(text_of(item.get("abstract"))),
        doi=find_doi(text_of(item.get("DOI"))),
        url=web_address(text_of(item.get("URL"))),
        kind=kind,
        venue=venue,
        volume=one_line(text_of(item.get("volume"))),
        issue=one_line(text_of(item.get("issue") or item.get("number"))),
        pages=one_line(text_of(item.get("page"))),
        publisher=publisher,
        bibtex_fields=fields,
    )


def _further(item: dict[str, Any], date: list[int]) -> Fields:
    texts = {name: without_markup(text_of(item.get(variable))) for variable, name in FURTHER.items()}
    if texts["eventtitle"] == without_markup(text_of(item.get("container-title"))):
        del texts["eventtitle"]
    texts["urldate"] = "-".join(f"{part:02}" for part in _date(item.get("accessed")))
    return as_fields(**texts) | (date_fields(*date) if date else {})


def _name(given: Any) -> Name:
    if not isinstance(given, dict):
        return read_name(typed) if (typed := one_line(text_of(given))).strip(", ") else {}
    keys = ("family", "given", "suffix", "dropping-particle", "non-dropping-particle")
    family, first, suffix, dropping, leading = (one_line(text_of(given.get(key))) for key in keys)
    if not family:
        literal = one_line(text_of(given.get("literal") or given.get("name")))
        return {"literal": literal} if literal else {"unsplit": first} if first else {}
    if dropping and leading:
        return person(f"{leading} {family}", first, suffix, dropping)
    if dropping or leading:
        return person(family, first, suffix, dropping or leading, leads=bool(leading))
    return with_particle(family, first, suffix)


def text_of(value: Any) -> str:
    """A field's text. Crossref wraps texts in lists, and exporters write numbers bare."""
    if isinstance(value, list):
        value = value[0] if value else ""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value) if isinstance(value, str | int) else ""


def list_of(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _date(date: Any) -> list[int]:
    """Year, month and day, as far as they are given."""
    if not isinstance(date, dict):
        date = {"raw": date}
    parts = [text_of(part) for first in list_of(date.get("date-parts"))[:1] for part in list_of(first)]
    parts = parts or text_of(date.get("raw") or date.get("literal")).split("-")
    if not (year := year_in(parts[0] if parts else "")):
        return []
    return [year, *map(int, takewhile(lambda part: part.isdecimal() and len(part) < 3, parts[1:3]))]
