"""PubMed's own format, which it saves as .nbib or .txt."""

import re
from collections.abc import Iterator

from readings.sources.bibliography.entry import Bibliography, Entry, split_tags, with_identifiers
from readings.sources.bibliography.tagged import Tagged, dated
from readings.sources.bibtex_fields import as_fields
from readings.sources.people import Name, is_suffix, read_name
from readings.sources.record import Record, one_line, year_in

TAG = re.compile(r"([A-Z]{2,4})\s{0,2}[-–](?:\s|$)")
MEANINGS = {"AD": "authors’ addresses", "AUID": "authors’ IDs", "CI": "copyright", "COIS": "conflicts of interest"}
MEANINGS |= {"GR": "grants", "PT": "type of publication", "PL": "place of publication", "RN": "substances"}
MEANINGS |= dict.fromkeys(
    ("CRDT", "DCOM", "DEP", "EDAT", "JID", "LR", "MHDA", "OTO", "OWN", "PHST", "PMCR", "PST", "SB", "SO", "STAT"),
    "PubMed’s own bookkeeping",
)


def read_pubmed(text: str) -> Bibliography:
    bibliography = Bibliography("PubMed")
    for tagged in _records(text):
        bibliography.add(_entry(tagged, bibliography))
        bibliography.leave_out_fields(tagged.line, tagged.unread(), MEANINGS)
    return bibliography


def _records(text: str) -> Iterator[Tagged]:
    tagged, indent = None, ""
    for number, line in enumerate(text.split("\n"), 1):
        if re.match(r"\s*PMID ?[-–]", line):
            if tagged:
                yield tagged
            tagged, indent = Tagged(number), line.partition("P")[0]
        if tagged and (found := TAG.match(line := line.removeprefix(indent))):
            tagged.append(found[1], line[found.end() :])
        elif tagged and tagged.has("PMID"):
            tagged.run_on(line)
    if tagged:
        yield tagged


def _entry(tagged: Tagged, bibliography: Bibliography) -> Entry:
    text, year = tagged.text, year_in(tagged.text("DP"))
    labelled = {label: value for value, _, label in (each.rpartition(" ") for each in tagged.every("LID", "AID"))}
    names = {"author": _people(tagged, "FAU", "AU", "CN"), "editor": _people(tagged, "FED", "ED")}
    is_chapter = tagged.has("BTI") and tagged.has("TI")
    record = Record(
        title=text("TI") or text("BTI"),
        names={role: people for role, people in names.items() if people},
        year=year,
        abstract=text("AB"),
        doi=bibliography.read_doi(tagged.line, labelled.get("[doi]", "")),
        kind="incollection" if is_chapter else "book" if tagged.has("BTI") else "article",
        venue=text("BTI") if is_chapter else text("JT", "TA"),
        volume=text("VI"),
        issue=text("IP"),
        pages=_in_full(text("PG")),
        publisher=text("PB"),
        bibtex_fields=dated(year, [text("DP")])
        | as_fields(
            note="Retracted" if "Retracted Publication" in tagged.peek("PT") else "",
            pmid=text("PMID"),
            pmcid=text("PMC"),
            shortjournal=text("TA"),
            issn=", ".join(dict.fromkeys(number.split()[0] for number in tagged.every("IS"))),
            isbn=", ".join(tagged.every("ISBN")),
            edition=text("EN"),
            series=text("CTI"),
            language=", ".join(tagged.every("LA")),
        ),
    )
    if "note" in record.bibtex_fields:
        bibliography.complain(tagged.line, "PubMed lists this paper as retracted. Its BibTeX entry says so.")
    return Entry(
        record=with_identifiers(record, places=labelled.values()),
        line=tagged.line,
        tags=split_tags("\n".join([*(word.replace("*", "") for word in tagged.every("OT", "MH")), ""])),
    )


def _people(tagged: Tagged, full: str, short: str, *group: str) -> list[Name]:
    """Each full name is followed by its short form, which older records have alone."""
    people: list[Name] = []
    previous = ""
    for tag, value in tagged.values(full, short, *group):
        if tag in group:
            people.append({"literal": one_line(value)})
        elif tag == full or previous != full:
            name, _, last = one_line(value).rpartition(" ")
            people.append(read_name(f"{name}, {last}" if tag == full and is_suffix(last) else one_line(value)))
        previous = tag
    return people


def _in_full(pages: str) -> str:
    """PubMed writes 1234-56 for 1234–1256."""
    found = re.fullmatch(r"(\D*\d+)-(\d+)", pages)
    return f"{found[1]}–{found[1][: -len(found[2])]}{found[2]}" if found else pages
