"""Tells the reader what becomes of each entry of a bibliography, and of all that does not come in."""

from django.utils.text import get_text_list

from notes.exchange.imports.tally import Tally
from readings.papers.intake.arrivals import Added
from readings.papers.models import Paper
from readings.sources.bibliography import Bibliography, Entry
from readings.sources.bibtex_fields import FURTHER
from readings.sources.names import title_key
from readings.sources.people import name_words
from readings.sources.record import Record

LINES_SHOWN = 3
ALSO_DETAILS = ("year", "eprint", "eprinttype")
LABELS = {"title": "title", "year": "year", "venue": "venue", "volume": "volume", "issue": "issue", "pages": "pages"}
LABELS |= {"publisher": "publisher", "kind": "type", "doi": "DOI", "arxiv_id": "arXiv ID", "url": "web address"}


def tally_of(bibliography: Bibliography, lines_with_missing_pdfs: list[int]) -> Tally:
    tally = Tally("papers", total=len(bibliography.entries))
    if bibliography.remark:
        tally.remark(bibliography.remark)
    for problem in bibliography.problems:
        tally.complain(f"Line {problem.line}: {problem.message}")
    if lines_with_missing_pdfs:
        tally.leave_out(f"PDFs that are named {_at(lines_with_missing_pdfs)}, but did not come with the file.")
    for what, lines in bibliography.left_out.items():
        tally.leave_out(f"{what}, {_at(lines)}.")
    return tally


def account_for(tally: Tally, entry: Entry, added: Added) -> None:
    paper, line = added.paper, f"Line {entry.line}"
    tally.count(f"{line}: {paper.name}", new=added.new)
    name = paper.name if len(paper.name) <= 60 else f"{paper.name[:59]}…"
    for key in filter(None, [entry.key, *entry.other_keys]):
        if key.lower() not in map(str.lower, paper.cite_keys):
            tally.remark(f"{line}: the key {key} is taken or not valid, so cite “{name}” as {paper.cite_key}.")
    if not added.new and (unused := _unused(entry.record, paper)):
        tally.leave_out(f"{line}: its {get_text_list(unused, 'and')}, because “{name}” is here and keeps its own.")


def _unused(record: Record, paper: Paper) -> list[str]:
    """What the entry says, and the paper does not."""
    unused = [
        label
        for name, label in LABELS.items()
        if (given := getattr(record, name)) and given != "misc"
        if given != getattr(paper, name) and title_key(str(given)) != title_key(str(getattr(paper, name)))
    ]
    if record.authors and name_words(record.authors) != name_words(paper.authors):
        unused.append("authors")
    further = (
        (name, tex) for name, tex in record.bibtex_fields.items() if name in FURTHER and name not in ALSO_DETAILS
    )
    return unused + [
        f"field “{name}”" for name, tex in further if title_key(tex) != title_key(paper.bibtex_fields.get(name, ""))
    ]


def _at(lines: list[int]) -> str:
    lines = list(dict.fromkeys(lines))
    if len(lines) == 1:
        return f"at line {lines[0]}"
    more = [f"{len(lines) - LINES_SHOWN:,} more"] if len(lines) > LINES_SHOWN else []
    return f"at lines {get_text_list([*map(str, lines[:LINES_SHOWN]), *more], 'and')}"
