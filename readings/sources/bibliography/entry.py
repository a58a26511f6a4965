"""What every bibliography format is read into."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from readings.sources.identifiers import ARXIV_DOI, ArxivId, find_arxiv_id, find_doi
from readings.sources.record import Record, one_line

ARXIV_MENTION = re.compile(r"(?:arxiv|\babs/).{0,60}", re.I | re.S)
ARXIV_AS_VENUE = re.compile(r"arxiv\b|corr$", re.I)
# Lines that exporters, not readers, write into notes.
BOILERPLATE = re.compile(
    r"(?:arxiv|_eprint|doi|pmid|pmcid|oclc|issn|isbn|publisher|place|accepted|number|conference name|citation key"
    r"|export date|cited by|page version id|zscc|tex\.\w+) ?:|cited by \d|arxiv preprint",
    re.I,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    record: Record
    line: int
    key: str = ""
    tags: tuple[str, ...] = ()
    note: str = ""
    files: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Problem:
    line: int
    message: str


@dataclass(slots=True)
class Bibliography:
    format: str
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def add(self, entry: Entry) -> None:
        record = entry.record
        if record.title or record.arxiv_id or record.doi or record.authors or record.url or record.venue:
            self.entries.append(entry)
        else:
            self.complain(entry.line, "This entry has no title, author or identifier, so it was left out.")

    def complain(self, line: int, message: str) -> None:
        self.problems.append(Problem(line, message))


def with_identifiers(record: Record, *, eprint: str = "", places: Iterable[str]) -> Record:
    """Find the arXiv ID and the DOI wherever an exporter put them. `eprint` is a field meant for the former."""
    places = [place for place in (record.doi, record.url, record.venue, *places) if place]
    arxiv_id = find_arxiv_id(eprint) or _mentioned_arxiv_id(places)
    doi = record.doi or _labelled_doi(places)
    return replace(
        record,
        arxiv_id=arxiv_id.id if arxiv_id else "",
        arxiv_version=arxiv_id.version if arxiv_id else None,
        doi="" if doi.startswith(ARXIV_DOI) else doi,
        venue="" if arxiv_id and ARXIV_AS_VENUE.match(record.venue) else record.venue,
    )


def names_itself(note: str) -> list[str]:
    """The lines of a note that identify the entry itself. A reader's "see also arXiv:…" names another paper."""
    return [
        line
        for line in map(str.strip, note.splitlines())
        if re.match(r"(?i)\W*(?:arxiv|doi\b|_eprint|preprint|available|https?:)", line)
    ]


def readers_note(*notes: str) -> str:
    kept = (
        "\n".join(line for line in note.splitlines() if not BOILERPLATE.match(line.strip())).strip() for note in notes
    )
    return "\n\n".join(dict.fromkeys(filter(None, kept)))


def split_tags(*fields: str) -> tuple[str, ...]:
    """A field with semicolons or several lines keeps its commas, as in "Networks, neural; Vision"."""
    tags: dict[str, str] = {}
    for text in fields:
        for tag in map(one_line, re.split(r"[;\n]" if ";" in text or "\n" in text else ",", text)):
            tags.setdefault(tag.casefold(), tag)
    return tuple(filter(None, tags.values()))


def _mentioned_arxiv_id(places: list[str]) -> ArxivId | None:
    for place in places:
        for mention in ARXIV_MENTION.findall(place):
            is_arxivs = mention.lower().startswith("arxiv") or place.startswith("abs/")
            if is_arxivs and (arxiv_id := find_arxiv_id(mention)):
                return arxiv_id
    return None


def _labelled_doi(places: list[str]) -> str:
    labelled = (place for place in places if re.match(r"(?i)doi\b", place))
    return next(filter(None, map(find_doi, labelled)), "")
