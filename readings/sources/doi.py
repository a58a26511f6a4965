"""Details for DOIs, from Crossref, DataCite and, through doi.org, the other agencies."""

import json
import re
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from readings.sources.arxiv import is_withdrawn
from readings.sources.csl import KINDS, list_of, record_from_csl, text_of
from readings.sources.errors import FinalError, NotFoundError
from readings.sources.http import Service
from readings.sources.identifiers import ARXIV_DOI, find_arxiv_id
from readings.sources.names import given_first
from readings.sources.people import Name
from readings.sources.record import Record, one_line, web_address, without_markup, year_in

CSL_JSON = "application/vnd.citationstyles.csl+json"
# Where the agencies keep their records. Without one, doi.org points to whatever address the DOI's owner chose, which
# a server must not fetch.
AGENCIES = (
    *("doi.org", "crossref.org", "datacite.org", "crosscite.org", "medra.org", "japanlinkcenter.org", "doi.or.kr"),
    *("publications.europa.eu", "airiti.com", "chinadoi.cn"),
)
LOOKUPS_PER_SEARCH = 4  # Crossref allows that many times fewer searches.


def from_crossref(service: Service, doi: str) -> Record:
    return replace(record_from_csl(_object(service, f"/works/{_quoted(doi)}", "message")), doi=doi, url="")


def from_any_agency(resolver: Service, doi: str) -> Record:
    """doi.org knows every DOI, and passes a request for its record on to the agency that registered it."""
    no_record = FinalError(f"The DOI {doi} exists, but the agency that registered it gives no details.")
    try:
        item = json.loads(replace(resolver, accept=CSL_JSON, redirects_to=AGENCIES).read(f"/{_quoted(doi)}"))
    except NotFoundError as error:
        if error.redirected:
            raise no_record from error
        raise NotFoundError(f"doi.org does not know {doi}. Check it for a typo.") from error
    except ValueError as error:  # a web page
        raise no_record from error
    if not isinstance(item, dict):
        raise no_record
    return replace(record_from_csl(item), doi=doi, url="")


def search(crossref: Service, wanted: Record) -> list[Record]:
    """What Crossref offers for this title, first author and year, however unlike them."""
    words = " ".join(filter(None, [wanted.title, *wanted.authors[:1], str(wanted.year or "")]))
    searching = replace(crossref, seconds_apart=crossref.seconds_apart * LOOKUPS_PER_SEARCH)
    found = _object(searching, "/works", "message", params={"query.bibliographic": words[:500], "rows": 5})
    return [replace(record_from_csl(item), url="") for item in _objects(found.get("items"))]


def arxiv_paper_from_datacite(service: Service, arxiv_id: str) -> Record:
    """arXiv registers every paper with DataCite, which can therefore stand in for it."""
    return from_datacite(service, ARXIV_DOI + arxiv_id)


def from_datacite(service: Service, doi: str) -> Record:
    work = _object(service, f"/dois/{_quoted(doi)}", "data", "attributes")
    texts = {
        text_of(d.get("descriptionType")): text_of(d.get("description")) for d in _objects(work.get("descriptions"))
    }
    editors = [one for one in _objects(work.get("contributors")) if one.get("contributorType") == "Editor"]
    people = {"author": _objects(work.get("creators")), "editor": editors}
    record = Record(
        title=without_markup(text_of([title.get("title") for title in _objects(work.get("titles"))])),
        names={role: names for role, listed in people.items() if (names := list(filter(None, map(_name, listed))))},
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


def _name(person: dict[str, Any]) -> Name:
    whole, given, family = (one_line(text_of(person.get(key))) for key in ("name", "givenName", "familyName"))
    if person.get("nameType") == "Organizational":
        return {"literal": whole} if whole else {}
    if not (given and family) and person.get("nameType") == "Personal" and whole.count(",") == 1:
        family, given = map(str.strip, whole.split(","))
    if given and family:
        return {"family": family, "given": given}
    # Some repositories put a whole name into the field for the family name.
    unsplit = given_first(whole or family) or given
    return {"unsplit": unsplit} if unsplit else {}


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
