"""RIS, as EndNote, Zotero, Scopus and publishers write it."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

import rispy

from readings.sources.bibliography.entry import (
    Bibliography,
    Entry,
    names_itself,
    readers_note,
    split_tags,
    with_identifiers,
)
from readings.sources.identifiers import find_doi
from readings.sources.names import given_first
from readings.sources.record import Record, one_line, printable, web_address, without_markup, year_in

TAG = re.compile(r"[ \t]*([A-Z][A-Z0-9]|ty|er)(?: {1,2}|\t)-(?:[ \t]|$)")
KINDS = {"JOUR": "article", "EJOUR": "article", "CONF": "inproceedings", "CPAPER": "inproceedings"}
KINDS |= {"CHAP": "incollection", "BOOK": "book", "THES": "phdthesis", "RPRT": "techreport", "UNPB": "unpublished"}
# Every tag under its own name, and as a list: exporters repeat tags that the format says are single.
TAGS = {tag: tag for tag in [*rispy.TAG_KEY_MAPPING, "L3", "RN"]}
PARSER = rispy.RisParser(mapping=TAGS, list_tags=list(TAGS), delimiter_tags_mapping={}, skip_unknown_tags=True)


def read_ris(text: str) -> Bibliography:
    bibliography = Bibliography("RIS")
    for line, lines in _records(text):
        if not lines[0].startswith("TY"):
            bibliography.complain(line, "This entry does not begin with a TY line; it is read as far as it goes.")
            lines.insert(0, "TY  - GEN")
        elif not lines[-1].startswith("ER"):
            bibliography.complain(line, "This entry has no ER line at its end, so it may be cut short.")
        kind = lines[0][6:].strip().upper()
        body = lines[1:] if len(lines) > 1 and TAG.match(lines[1]) else ["UK  - ", *lines[1:]]
        [fields] = PARSER.parse_lines(iter(["TY  - ", *body, "ER  - "]))
        bibliography.add(_entry(fields, kind, line))
    return bibliography


def _records(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line number and lines. rispy gives no line numbers, and loses a record that has no ER."""
    start, lines = 0, list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        found = TAG.match(line)
        tag = found[1].upper() if found else ""
        if tag == "TY" and lines:
            yield start, lines
            lines = []
        if not lines:
            if tag in ("", "ER"):
                continue
            start = number
        # Indented, a continuation line cannot be taken for a tag.
        lines.append(f"{tag}  - {line[found.end() :]}" if found else f"   {line}")
        if tag == "ER":
            yield start, lines
            lines = []
    if lines:
        yield start, lines


def _entry(fields: dict[str, list[str]], kind: str, line: int) -> Entry:
    def every(*tags: str) -> list[str]:
        return [value for tag in tags for value in fields.get(tag, []) if value]

    def text(*tags: str) -> str:
        return next((without_markup(" ".join(every(tag))) for tag in tags if every(tag)), "")

    people = every("AU") or every("A1") or every("A2", "ED")
    links = [link.strip() for value in every("UR", "L2", "L3", "LK") for link in re.split(r";\s+|;(?=http)", value)]
    notes = [printable(re.sub(r"</p>|<br ?/?>", "\n", "\n".join(fields.get(tag, [])))) for tag in ("N1", "RN")]
    record = Record(
        title=text("TI", "T1", "CT") or (text("BT") if kind == "BOOK" else ""),
        authors=tuple(filter(None, (given_first(one_line(person)) for person in people))),
        year=year_in(" ".join(every("PY", "Y1", "DA"))),
        abstract=text("AB", "N2"),
        doi=find_doi(" ".join(every("DO"))) or find_doi(" ".join(every("M3"))),
        url=web_address(links[0]) if links else "",
        kind=KINDS.get(kind, "misc"),
        venue=text("JF", "T2", "JO", "JA", "J2", "C3", "BT"),
        volume=text("VL"),
        issue=text("IS"),
        pages="–".join(filter(None, [text("SP"), text("EP")])),
        publisher=text("PB"),
    )
    places = [*links, *every("AN", "M1", "SP", "VL", "IS", "C1", "C7", "PB"), *names_itself(notes[0])]
    is_arxivs = "arxiv" in f"{record.venue} {record.publisher} {text('DB')}".lower()
    paths = (unquote(re.sub(r"^(?:file|internal-pdf)://", "", path)) for path in every("L1"))
    return Entry(
        record=with_identifiers(
            record, eprint=" ".join(every("AN", "M1", "VL", "SP")) if is_arxivs else "", places=places
        ),
        line=line,
        key=text("ID"),
        tags=split_tags("\n".join([*every("KW"), ""])),
        note=readers_note(*("\n".join(map(without_markup, note.split("\n"))) for note in notes)),
        files=tuple(path for path in paths if path.lower().endswith(".pdf") and not web_address(path)),
    )
