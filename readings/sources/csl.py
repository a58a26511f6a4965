"""Records from CSL items, the JSON that reference managers export and that Crossref's API is modelled on."""

from typing import Any

from readings.sources.identifiers import find_doi
from readings.sources.names import given_first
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
}


def record_from_csl(item: dict[str, Any]) -> Record:
    title, subtitle = (without_markup(text_of(item.get(key))) for key in ("title", "subtitle"))
    if subtitle.lower() not in title.lower():
        title = f"{title.rstrip(':')}: {subtitle}" if title else subtitle
    people = list_of(item.get("author") or item.get("editor"))
    return Record(
        title=title,
        authors=tuple(filter(None, map(person_name, people))),
        year=_year(item.get("issued")) or _year(item.get("published")),
        abstract=without_markup(text_of(item.get("abstract"))),
        doi=find_doi(text_of(item.get("DOI"))),
        url=web_address(text_of(item.get("URL"))),
        kind=KINDS.get(text_of(item.get("type")), "misc"),
        venue=without_markup(text_of(item.get("container-title") or item.get("event-title"))),
        volume=one_line(text_of(item.get("volume"))),
        issue=one_line(text_of(item.get("issue"))),
        pages=one_line(text_of(item.get("page"))),
        publisher=without_markup(text_of(item.get("publisher"))),
    )


def person_name(person: Any) -> str:
    if not isinstance(person, dict):
        return given_first(one_line(text_of(person)))
    parts = ("given", "dropping-particle", "non-dropping-particle", "family", "suffix")
    name = " ".join(text_of(person.get(part)) for part in parts)
    return one_line(name) or one_line(text_of(person.get("literal") or person.get("name")))


def text_of(value: Any) -> str:
    """A field's text. Crossref wraps texts in lists, and exporters write numbers bare."""
    if isinstance(value, list):
        value = value[0] if value else ""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value) if isinstance(value, str | int) else ""


def list_of(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _year(date: Any) -> int | None:
    if not isinstance(date, dict):
        return year_in(text_of(date))
    parts = list_of(date.get("date-parts"))
    return year_in(text_of(parts[0] if parts else date.get("raw") or date.get("literal")))
