"""What every bibliography format is read into."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath
from urllib.parse import unquote

from readings.sources.bibtex_fields import ARXIV_AS_VENUE, as_fields, source_of
from readings.sources.identifiers import ARXIV_DOI, DOI, ArxivId, find_arxiv_id, find_doi
from readings.sources.record import Record, one_line, web_address

ARXIV_MENTION = re.compile(r"(?:arxiv|\babs/).{0,60}", re.I | re.S)


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    record: Record
    line: int
    key: str = ""
    other_keys: tuple[str, ...] = ()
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
    # What has no place in a library, with the lines of the entries that had it.
    left_out: dict[str, list[int]] = field(default_factory=dict)
    # About the file as a whole.
    remark: str = field(default="", compare=False)
    # Its content alone shows that it is meant as a bibliography: not any JSON with a title, nor any text with a DOI.
    is_unmistakable: bool = True
    _examples: dict[str, str] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        record = entry.record
        if record.title or record.arxiv_id or record.doi or record.authors or record.url or record.venue:
            self.entries.append(entry)
        else:
            self.complain(entry.line, "This entry has no title, author or identifier, so it was left out.")

    def complain(self, line: int, message: str) -> None:
        self.problems.append(Problem(line, message))

    def leave_out(self, line: int, what: str) -> None:
        self.left_out.setdefault(what, []).append(line)

    def leave_out_fields(self, line: int, names: Iterable[str], meanings: Mapping[str, str] | None = None) -> None:
        for name in sorted(names):
            meaning = f" ({meanings[name]})" if meanings and name in meanings else ""
            self.leave_out(line, f"The field “{one_line(name)[:60]}”{meaning}")

    def leave_out_of_notes(self, line: int, lines: Iterable[str]) -> None:
        for each in lines:
            example = self._examples.setdefault(re.sub(r"\d+", "", each.partition(":")[0]), each[:40])
            self.leave_out(line, f"What a database wrote among the notes, such as “{example}”")

    def leave_out_links(self, entry: Entry, links: Iterable[str]) -> None:
        """Of an entry's addresses and files, all but its web page, its identifiers and its PDFs."""
        record = entry.record
        identifiers = [each for each in (record.doi, record.arxiv_id) if each]
        for link in links:
            if web_address(link):
                if link != record.url and not any(each in unquote(link).lower() for each in identifiers):
                    self.leave_out(entry.line, "A second web address")
            elif link and not link.lower().endswith(".pdf") and link.lower() not in identifiers:
                self.leave_out(entry.line, "An attached file that is not a PDF")

    def read_doi(self, line: int, written: str) -> str:
        """With the capitals that it came with."""
        doi = find_doi(written := written.replace("\\", ""))  # Exporters escape underscores, some of them twice.
        if written.strip() and not doi:
            self.complain(line, f"“{one_line(written)[:80]}” is not a DOI; the entry is read without it.")
        elif len(DOI.findall(written)) > 1:
            self.leave_out(line, "A second DOI")
        as_written = re.search(re.escape(doi), written, re.I) if doi not in written else None
        return as_written[0] if as_written else doi


def with_identifiers(record: Record, *, eprint: str = "", places: Iterable[str]) -> Record:
    """Find the arXiv ID and the DOI wherever an exporter put them. `eprint` is a field meant for the former."""
    places = [place for place in (record.doi, record.url, record.venue, *places) if place]
    arxiv_id = find_arxiv_id(eprint) or _mentioned_arxiv_id(places)
    doi = record.doi.lower() or _labelled_doi(places)
    spelt = {"doi": record.doi} if record.doi not in ("", doi) or record.doi.startswith(ARXIV_DOI) else {}
    fields = {name: value for name, value in record.bibtex_fields.items() if name != "doi"} | spelt
    if arxiv_id and ARXIV_AS_VENUE.match(record.venue):
        # It is no venue to show, but it is how the entry is cited.
        cited = as_fields(**{"journal" if record.kind == "article" else "howpublished": record.venue})
        record, fields = replace(record, venue=""), fields if source_of("venue", fields) else cited | fields
    return replace(
        record,
        bibtex_fields=fields,
        arxiv_id=arxiv_id.id if arxiv_id else "",
        arxiv_version=arxiv_id.version if arxiv_id else None,
        doi="" if doi.startswith(ARXIV_DOI) else doi,
    )


def path_endings(name: str) -> list[tuple[str, ...]]:
    """A path from the exporter's machine may end in one that exists here. The longest comes first."""
    parts = PureWindowsPath(name.replace("\0", "")).parts
    return [parts[start:] for start in range(len(parts))]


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
