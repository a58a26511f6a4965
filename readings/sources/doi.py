"""Details for DOIs, from Crossref and DataCite."""

import json
import re
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from readings.sources.arxiv import is_withdrawn
from readings.sources.csl import KINDS, list_of, record_from_csl, text_of
from readings.sources.errors import NotFoundError
from readings.sources.http import Service
from readings.sources.identifiers import ARXIV_DOI, find_arxiv_id
from readings.sources.names import given_first
from readings.sources.record import Record, is_close_match, one_line, web_address, without_markup, year_in


def look_up(crossref: Service, datacite: Service, doi: str) -> Record:
    try:
        return from_crossref(crossref, doi)
    except NotFoundError:
        pass  # each agency knows only the DOIs that it registered
    try:
        return from_datacite(datacite, doi)
    except NotFoundError as error:
        raise NotFoundError(f"Neither Crossref nor DataCite knows {doi}. Check it for a typo.") from error


def from_crossref(service: Service, doi: str) -> Record:
    return replace(record_from_csl(_object(service, f"/works/{_quoted(doi)}", "message")), doi=doi, url="")


def find_by_title(crossref: Service, wanted: Record) -> Record | None:
    """The work with this title, first author and year, if Crossref has it."""
    return next((hit for hit in search(crossref, wanted) if is_close_match(wanted, hit)), None)


def search(crossref: Service, wanted: Record) -> list[Record]:
    """What Crossref offers for this title, first author and year, however unlike them."""
    words = " ".join(filter(None, [wanted.title, *wanted.authors[:1], str(wanted.year or "")]))
    found = _object(crossref, "/works", "message", params={"query.bibliographic": words[:500], "rows": 5})
    return [replace(record_from_csl(item), url="") for item in _objects(found.get("items"))]


def arxiv_paper_from_datacite(service: Service, arxiv_id: str) -> Record:
    """arXiv registers every paper with DataCite, which can therefore stand in for it."""
    return from_datacite(service, ARXIV_DOI + arxiv_id)


def from_datacite(service: Service, doi: str) -> Record:
    work = _object(service, f"/dois/{_quoted(doi)}", "data", "attributes")
    texts = {
        text_of(d.get("descriptionType")): text_of(d.get("description")) for d in _objects(work.get("descriptions"))
    }
    record = Record(
        title=without_markup(text_of([title.get("title") for title in _objects(work.get("titles"))])),
        authors=tuple(filter(None, map(_creator, _objects(work.get("creators"))))),
        year=year_in(text_of(work.get("publicationYear"))),
        abstract=without_markup(texts.get("Abstract", "")),
    )
    if doi.startswith(ARXIV_DOI) and (arxiv_id := find_arxiv_id(doi)):
        subjects = " ".join(
            text_of(s.get("subject")) for s in _objects(work.get("subjects")) if s.get("subjectScheme") == "arXiv"
        )
        version, comment = text_of(work.get("version")), one_line(texts.get("Other", ""))
        return replace(
            record,
            arxiv_id=arxiv_id.id,
            arxiv_version=int(version) if version.isdecimal() else None,
            categories=tuple(re.findall(r"\(([\w.-]+)\)", subjects)),
            comment=comment,
            withdrawn=is_withdrawn(comment, record.abstract),
        )
    return replace(
        record,
        doi=doi,
        url=web_address(text_of(work.get("url"))),
        kind=KINDS.get(text_of([types.get("citeproc") for types in _objects(work.get("types"))]), "misc"),
        venue=one_line(text_of([container.get("title") for container in _objects(work.get("container"))])),
        publisher=one_line(text_of(work.get("publisher"))),
    )


def _creator(creator: dict[str, Any]) -> str:
    name = one_line(text_of(creator.get("name")))
    if creator.get("nameType") == "Organizational":
        return name
    return given_first(name) or one_line(f"{text_of(creator.get('givenName'))} {text_of(creator.get('familyName'))}")


def _quoted(doi: str) -> str:
    # HTTP clients resolve "/../" in a path, which would ask the service for something else.
    return quote(doi, safe="" if "/." in doi else "/")


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in list_of(value) if isinstance(item, dict)]


def _object(service: Service, path: str, *keys: str, params: dict[str, Any] | None = None) -> dict[str, Any]:
    body = service.read(path, params)
    try:
        value = json.loads(body)
        for key in keys:
            value = value[key]
    except (ValueError, KeyError, TypeError) as error:
        raise service.junk() from error
    if not isinstance(value, dict):
        raise service.junk()
    return value
