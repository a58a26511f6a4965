"""Papers as BibTeX entries, under their cite keys. What came from a bibliography goes out as it came."""

import re
from collections.abc import Iterator
from functools import partial

from notes.exchange.exports import bibtex_spelling as spelling
from notes.exchange.exports.bibtex_spelling import address, as_it_came, plain, with_maths
from notes.exchange.exports.selection import Selection, in_batches
from readings.papers.models import Paper
from readings.sources.bibtex_fields import ARXIV_AS_VENUE, KEPT, MONTHS, ROLES, SOURCES, Fields, field_text, source_of
from readings.sources.identifiers import ARXIV_DOI
from readings.sources.latex import verbatim
from readings.sources.people import Names
from readings.sources.record import year_in

VENUE_FIELDS = {
    "article": "journal",
    **dict.fromkeys(("inproceedings", "incollection", "inbook"), "booktitle"),
    **dict.fromkeys(("phdthesis", "mastersthesis", "thesis"), "school"),
    **dict.fromkeys(("techreport", "report"), "institution"),
}
NO_ENTRIES = ("comment", "preamble", "string")
ORDER = ("title", *ROLES, "year", *SOURCES["venue"])


def key_of(paper: Paper) -> str:
    """A paper gets its key once its details are known."""
    return paper.cite_key or f"paper{paper.pk.hex[:8]}"


def library_bibtex(selection: Selection) -> Iterator[bytes]:
    """BibTeX knows no second key for an entry, so a paper that has several is written under each."""
    for papers in in_batches(selection.papers.filter(trashed_at=None).prefetch_related("tags")):
        for paper in papers:
            tags = sorted(tag.name for tag in paper.tags.all())
            keywords = ("; " if any("," in tag for tag in tags) else ", ").join(tags)
            fields = _fields(paper) | {"keywords": plain(keywords), "abstract": with_maths(paper.abstract)}
            yield "".join(_written(paper, key, fields) for key in paper.cite_keys or [key_of(paper)]).encode()


def entry(paper: Paper) -> str:
    return _written(paper, key_of(paper), _fields(paper))


def _written(paper: Paper, key: str, fields: Fields) -> str:
    kind = paper.kind if re.fullmatch("[a-z]+", paper.kind) and paper.kind not in NO_ENTRIES else "misc"
    lines = "".join(
        f"  {name} = {value},\n" if name == "month" and value in MONTHS else f"  {name} = {{{value}}},\n"
        for name, value in ({name: fields.get(name) for name in ORDER} | fields).items()
        if value
    )
    return f"@{kind}{{{key},\n{lines}}}\n\n"


def _fields(paper: Paper) -> Fields:
    came = {name: value for name, value in paper.bibtex_fields.items() if name in KEPT}
    fields = {name: as_it_came(value) for name, value in came.items()}
    for detail in SOURCES:
        source, text = source_of(detail, came), paper.name if detail == "title" else getattr(paper, detail)
        if detail == "title" and came and not paper.title:
            continue
        said = field_text(came.get(source, ""))
        if said != text and not (detail == "venue" and not text and ARXIV_AS_VENUE.match(said)):
            if source in SOURCES[detail][:2] or detail in paper.corrected:  # An event or a school is a fact of its own.
                fields.pop(source, None)
            fields |= _detail(paper, detail, text)
    if paper.arxiv_id and paper.kind in ("misc", "article") and not (paper.venue or paper.publisher or "title" in came):
        fields.setdefault(VENUE_FIELDS.get(paper.kind, "howpublished"), f"arXiv:{plain(paper.arxiv_id)}")
    if paper.withdrawn and "withdrawn" not in fields.get("note", "").lower():
        fields["note"] = ". ".join(filter(None, [paper.withdrawal, fields.get("note")]))
    return _people(paper) | _dated(paper, fields) | _identifiers(paper, came)


def _detail(paper: Paper, detail: str, text: str) -> Fields:
    match detail:
        case _ if not text:
            return {}
        case "title":
            return {"title": with_maths(text, keep_capitals=True)}
        case "venue":
            name = VENUE_FIELDS.get(paper.kind, "howpublished")
            spelt = with_maths(text, keep_capitals=name == "booktitle")
            return {name: spelling.one_item(spelt) if name in ("school", "institution") else spelt}
        case "publisher":
            return {"publisher": spelling.one_item(plain(text))}
        case "pages":
            return {"pages": re.sub(r"\s*[-–]+\s*", "--", plain(text))}
    return {SOURCES[detail][0]: plain(text)}


def _dated(paper: Paper, fields: Fields) -> Fields:
    """A month and a day belong to their year. Words in place of a year, such as "in press", stay."""
    if (year_in(fields.get("year", "")) or year_in(fields.get("date", ""))) not in (None, paper.year):
        fields = {name: value for name, value in fields.items() if name not in ("date", "year", "month", "day")}
    return fields | {"year": str(paper.year)} if paper.year and not year_in(fields.get("year", "")) else fields


def _people(paper: Paper) -> Fields:
    names: Names = paper.names or {"author": paper.people}
    with_particles = [person for people in names.values() for person in people if "particle" in person]
    with_prefix = bool(with_particles) and all(person.get("particle_leads") for person in with_particles)
    spelt = partial(spelling.name, with_prefix=with_prefix)
    fields = {role: " and ".join(map(spelt, names[role])) for role in ROLES if role in names}
    return fields | {"options": "useprefix=true" if with_prefix else ""}


def _identifiers(paper: Paper, came: Fields) -> Fields:
    """With the capitals and the version that they came with, as long as they are still the paper's."""
    doi, eprint = came.get("doi", ""), verbatim(came.get("eprint", ""))
    if doi.lower() != (paper.doi or f"{ARXIV_DOI}{paper.arxiv_id}"):
        doi = paper.doi
    fields = {"doi": address(doi, "<>"), "eprint": address(eprint, "%#?=&")}
    if paper.url not in verbatim(came.get("howpublished", "")):
        fields["url"] = address(paper.url, "%#?=&")
    if paper.arxiv_id:
        eprint = eprint if re.fullmatch(rf"{re.escape(paper.arxiv_id)}v\d+", eprint) else paper.arxiv_id
        category = field_text(came.get("eprintclass", "")) or next(iter(paper.categories), "")
        fields |= {"eprint": address(eprint), "archiveprefix": "arXiv", "primaryclass": plain(category)}
    if paper.arxiv_id or "arxiv_id" in paper.corrected:
        fields |= {"eprinttype": "", "eprintclass": "", **({} if paper.arxiv_id else {"eprint": ""})}
    return fields
