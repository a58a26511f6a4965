"""BibTeX, BibLaTeX, RIS, CSL-JSON, PubMed's format and lists of IDs, told apart by their content."""

import re
from pathlib import Path

from readings.sources.bibliography.bibtex import read_bibtex
from readings.sources.bibliography.csl_json import read_csl_json
from readings.sources.bibliography.entry import Bibliography, Entry, Problem
from readings.sources.bibliography.id_list import read_id_list
from readings.sources.bibliography.pubmed import read_pubmed
from readings.sources.bibliography.ris import read_ris
from readings.sources.decoding import decode
from readings.sources.errors import FinalError

__all__ = ["SUFFIXES", "Bibliography", "Entry", "Problem", "check_size", "read_bibliography", "read_bibliography_file"]

MAX_MEGABYTES = 50
SUFFIXES = (".nbib", ".bib", ".bibtex", ".biblatex", ".ris", ".json", ".txt")
FIRST_RECORD = re.compile(
    r"^[^\S\n]*(?:(?P<bibtex>@\w+[ \t]*[{(])|(?P<ris>TY[^\S\n]+[-–])|(?P<pubmed>PMID ?[-–]))", re.M | re.I
)
READERS = {"bibtex": read_bibtex, "ris": read_ris, "pubmed": read_pubmed}


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 1024 * 1024:
        raise FinalError(
            f"This file is larger than {MAX_MEGABYTES} MB, the limit for a bibliography. Export it in parts."
        )


def read_bibliography_file(path: Path) -> Bibliography:
    check_size(path.stat().st_size)
    return read_bibliography(path.read_bytes())


def read_bibliography(data: bytes) -> Bibliography:
    check_size(len(data))
    decoded = decode(data)
    bibliography = _read(decoded.text)
    bibliography.remark = decoded.remark
    return bibliography


def _read(text: str) -> Bibliography:
    # A code fence, a heading or colours, as copied from a page or a terminal.
    text = re.sub(r"(?m)^```\w*$|\A(?:#|//).*|\x1b\[[\d;]*m", "", text)
    if not text.strip():
        raise FinalError("This file is empty.")
    if re.match(r'\s*(?:\[\s*[{\]]|\{\s*")', text):
        return read_csl_json(text)
    if first := FIRST_RECORD.search(text):
        return READERS[str(first.lastgroup)](text)
    if re.search(r"@\w+\{[^\s,@]*,", text):
        return read_bibtex(text)
    if (listed := read_id_list(text)).entries or listed.problems:
        return listed
    raise FinalError(
        "This file holds no BibTeX, RIS or CSL-JSON entries, no PubMed records, and no arXiv IDs or DOIs. "
        "Export the library in one of those formats."
    )
