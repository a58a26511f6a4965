"""RIS, as EndNote, Zotero, Scopus and publishers write it."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from readings.sources.bibliography.entry import Bibliography, Entry, split_tags, with_identifiers
from readings.sources.bibliography.entry_notes import names_itself, sort_notes
from readings.sources.bibliography.tagged import Tagged, dated
from readings.sources.bibtex_fields import Fields, as_fields, thesis
from readings.sources.identifiers import find_doi
from readings.sources.people import Name, Names, read_name
from readings.sources.record import Record, one_line, printable, web_address, without_markup, year_in

TAG = re.compile(r"\s*(?:(?P<tag>[A-Z][A-Z0-9]|ty|er)(?:\s{2,3}[-–]|\s[-–](?=\s|$))|(?P<end>ER)\s*$)")
KINDS = dict.fromkeys(("JOUR", "EJOUR", "JFULL", "MGZN", "NEWS", "INPR"), "article")
KINDS |= {"CONF": "inproceedings", "CPAPER": "inproceedings", "CHAP": "incollection", "ECHAP": "incollection"}
KINDS |= {"BOOK": "book", "EBOOK": "book", "EDBOOK": "book", "THES": "phdthesis", "RPRT": "techreport"}
KINDS |= {"UNPB": "unpublished", "MANSCPT": "unpublished"}
MEANINGS = {"AD": "authors’ addresses", "AN": "accession number", "CN": "call number", "M3": "type of work"}
MEANINGS |= {"DB": "name of the database", "DP": "provider of the database", "LB": "label", "Y2": "date of access"}
MEANINGS |= {f"C{number}": "a custom field" for number in range(1, 9)}


def read_ris(text: str) -> Bibliography:
    bibliography = Bibliography("RIS")
    for tagged in _records(text):
        if not tagged.has("TY"):
            bibliography.complain(
                tagged.line, "This entry does not begin with a TY line; it is read as far as it goes."
            )
        elif not tagged.has("ER"):
            bibliography.complain(tagged.line, "This entry has no ER line at its end, so it may be cut short.")
        bibliography.add(_entry(tagged, bibliography))
        bibliography.leave_out_fields(tagged.line, tagged.unread(), MEANINGS)
    return bibliography


def _records(text: str) -> Iterator[Tagged]:
    tagged = None
    for number, line in enumerate(text.split("\n"), 1):
        found = TAG.match(line)
        tag = (found["tag"] or found["end"]).upper() if found else ""
        if tag == "TY" and tagged:
            yield tagged
            tagged = None
        if tagged is None and tag in ("", "ER"):
            continue
        tagged = tagged or Tagged(number)
        if found:
            tagged.append(tag, line[found.end() :])
        else:
            tagged.run_on(line)
        if tag == "ER":
            yield tagged
            tagged = None
    if tagged:
        yield tagged


def _entry(tagged: Tagged, bibliography: Bibliography) -> Entry:
    every, text = tagged.every, tagged.text
    kind, fields = KINDS.get(text("TY").upper(), "misc"), Fields()
    if kind == "phdthesis":
        kind, genre = thesis(text("M3"))
        fields = as_fields(type=genre)
    links = [link for line in tagged.lines("UR", "L1", "L2", "L3", "LK") for link in re.split(r";\s+|;(?=http)", line)]
    own, extra = (_note(tagged, tag) for tag in ("RN", "N1"))
    note, not_theirs = sort_notes([own], [extra])
    bibliography.leave_out_of_notes(tagged.line, not_theirs)
    dates = [*every("PY"), *every("Y1"), *every("DA")]
    year, is_whole = year_in(" ".join(dates)), kind in ("book", "techreport", "phdthesis", "mastersthesis")
    record = Record(
        title=text("TI", "T1", "CT") or (text("BT") if kind == "book" else ""),
        names=_names(tagged, kind),
        year=year,
        abstract=text("AB", "N2"),
        doi=bibliography.read_doi(tagged.line, " ".join(every("DO"))) or _doi_elsewhere(tagged, links),
        url=next(filter(None, map(web_address, [*tagged.lines("UR"), *links])), ""),
        kind=kind,
        venue=text("PB")
        if kind.endswith("thesis")
        else ""
        if is_whole
        else text("JF", "T2", "JO", "JA", "J2", "C3", "BT"),
        volume=text("VL"),
        issue=text("IS"),
        pages="" if kind == "book" else "–".join(filter(None, [text("SP"), text("EP")])),
        publisher="" if kind.endswith("thesis") else text("PB"),
        bibtex_fields=fields | dated(year, dates) | _further(tagged, kind, is_whole=is_whole),
    )
    numbers = [value for tag in ("AN", "M1", "SP", "VL", "IS", "C1", "C7", "PB") for value in tagged.peek(tag)]
    is_arxivs = "arxiv" in " ".join([record.venue, *tagged.peek("PB"), *tagged.peek("DB")]).lower()
    paths = (unquote(re.sub(r"^(?:file|internal-pdf)://", "", path)) for path in tagged.lines("L1"))
    key = text("ID")
    entry = Entry(
        record=with_identifiers(
            record, eprint=" ".join(numbers) if is_arxivs else "", places=[*links, *numbers, *names_itself(extra)]
        ),
        line=tagged.line,
        key="" if key.isdecimal() else key,  # EndNote's record number
        tags=split_tags("\n".join([*tagged.lines("KW"), ""])),
        note=note,
        files=tuple(path for path in paths if path.lower().endswith(".pdf") and not web_address(path)),
    )
    bibliography.leave_out_links(entry, links)
    return entry


def _names(tagged: Tagged, kind: str) -> Names:
    def people(*tags: str) -> list[Name]:
        values = [
            (tag, line) for tag, value in tagged.values(*tags, joined_by="\n") for line in re.split("[\n;]", value)
        ]
        # Some exporters list everybody twice, under both tags. Under one tag, two people may share a name.
        under_the_first = {line.strip() for tag, line in values if tag == tags[0]}
        typed = (one_line(line) for tag, line in values if tag == tags[0] or line.strip() not in under_the_first)
        return [read_name(name) for name in typed if name.strip(", ")]

    # For a book, A2 names the editors of its series, and A3 its own.
    editors = people("ED", "A3" if kind == "book" and tagged.has("A3") else "A2")
    names = {"author": people("AU", "A1"), "editor": editors, "translator": people("A4") if kind == "book" else []}
    return {role: listed for role, listed in names.items() if listed}


def _further(tagged: Tagged, kind: str, *, is_whole: bool) -> Fields:
    text = tagged.text
    is_numbered = kind == "techreport" or text("TY").upper() in ("PAT", "STAND")
    number = "number" if is_numbered else "issn" if kind == "article" else "isbn"
    return as_fields(
        **{number: ", ".join(tagged.lines("SN"))},
        edition=text("ET") if kind != "article" else "",  # There, EndNote keeps the date of its first appearance.
        series=text("T2", "T3") if is_whole else text("T3"),
        address=text("CY", "PP"),
        shortjournal=text("J2", "JA", "JO") if kind == "article" else "",
        shorttitle=text("ST") if text("ST") != text("TI", "T1") else "",
        language=text("LA"),
        eid=text("C7"),
        pagetotal=text("SP") if kind == "book" else "",
    )


def _doi_elsewhere(tagged: Tagged, links: list[str]) -> str:
    """Exporters also put it among the links, or under the type of work."""
    places = [*tagged.peek("M3"), *sorted(links, key=lambda link: "doi.org" not in link)]
    return next(filter(None, map(find_doi, places)), "")


def _note(tagged: Tagged, tag: str) -> str:
    note = printable(re.sub(r"</p>|<br ?/?>", "\n", "\n".join(tagged.every(tag, joined_by="\n"))))
    return "\n".join(map(without_markup, note.split("\n")))
