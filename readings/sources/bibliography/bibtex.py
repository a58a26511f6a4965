"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator

from bibtexparser import model
from bibtexparser.splitter import Splitter

from readings.sources.bibliography.bibtex_names import read_people
from readings.sources.bibliography.entry import Bibliography, Entry, split_tags, with_identifiers
from readings.sources.bibliography.entry_notes import is_of_the_publication, names_itself, sort_notes
from readings.sources.bibtex_fields import KEPT, ROLES, SOURCES, Fields, field_text, source_of
from readings.sources.identifiers import ARXIV, find_doi, read_paste
from readings.sources.latex import split_outside_braces, to_text, unknown_commands, verbatim
from readings.sources.people import Names, typed_name
from readings.sources.record import Record, one_line, printable, web_address, year_in

# Its warnings repeat what we report by line.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)

MAX_FIELD_CHARACTERS = 500_000
# BibLaTeX's own names, where BibTeX has one that both understand.
SYNONYMS = {
    "journaltitle": "journal",
    "location": "address",
    "archiveprefix": "eprinttype",
    "primaryclass": "eprintclass",
}
THESES = {"mathesis": "mastersthesis", "phdthesis": "phdthesis"}
# Never the parent's title or DOI.
INHERITED = {"year", "date", "month", "booktitle", "eventtitle", "volume", "series", "edition", "isbn"}
INHERITED |= {"editor", "publisher", "organization", "address"}
OWN_NOTES = ("annote", "comment", "review")
TAGS = ("keywords", "keyword", "groups", "mendeley-tags", "mendeley-groups", "tags")
FILES = ("file", "pdf", "local-url")
READ = {
    *KEPT,
    *ROLES,
    *OWN_NOTES,
    *TAGS,
    *FILES,
    "abstract",
    "annotation",
    "arxiv",
    "arxivid",
    "crossref",
    "ids",
    "doi",
    "url",
}
PLACES_FOR_IDS = ("url", "volume", "number", "pages", "eid", "howpublished", "ee", "bdsk-url-1", "slaccitation")
COMMENTED_OUT = re.compile(r"^[ \t]*%+[ \t]*(?:@\w+[ \t]*[{(].*|[\w-]+[ \t]*=.*|\}[ \t]*|[^{}\"\n]*)$", re.M)
TRAILING_COMMENT = re.compile(r"""^([ \t]*[\w-]+[ \t]*=[ \t]*(?:\{[^{}\n]*\}|"[^"\n]*"|\w+),?)[ \t]*%.*$""", re.M)
MISSING_KEY = re.compile(r"^([ \t]*@(?!string|comment|preamble)\w+[ \t]*\{)(?=\s*[\w-]+\s*=)", re.M | re.I)
FILE_WITH_TYPE = re.compile(r"(?:[^:]*:)(.+):[\w/ .+-]*")


def read_bibtex(text: str) -> Bibliography:
    bibliography = Bibliography("BibTeX")
    text = MISSING_KEY.sub(r"\1,", TRAILING_COMMENT.sub(r"\1", COMMENTED_OUT.sub("", text)))
    blocks = list(_entries(text, bibliography))
    parents = {block.key.lower(): fields for block, fields in blocks if block.key}
    for block, fields in blocks:
        if parent := parents.get(fields.get("crossref", "").lower()):
            inherited = {name: value for name, value in parent.items() if name in INHERITED}
            fields = {"booktitle": parent.get("title", "")} | inherited | fields
        elif "crossref" in fields:
            bibliography.complain(_line(block), f"Its crossref, “{fields['crossref'][:80]}”, is not in this file.")
        bibliography.add(_entry(block, fields, bibliography))
    bibliography.problems.sort(key=lambda problem: problem.line)
    return bibliography


def _entries(text: str, bibliography: Bibliography) -> Iterator[tuple[model.Entry, Fields]]:
    strings: Fields = {}
    for block in Splitter(text).split().blocks:
        line = _line(block)
        # A repeated key or field is untidy, but loses no paper.
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, model.String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, model.Preamble):
            bibliography.leave_out(line, "A @preamble")
        elif isinstance(block, model.Entry) and (run_on := _field_without_comma(block)):
            bibliography.complain(line, f"{block.key[:80]} was left out: a comma is missing after its {run_on[:80]}.")
        elif isinstance(block, model.Entry):
            yield block, _fields(block, strings, bibliography)
        elif isinstance(block, model.ParsingFailedBlock):
            start = one_line((block.raw or "").partition("\n")[0].partition(",")[0])[:80]
            reason = getattr(block.error, "abort_reason", "")
            unclosed = "block start" in reason or "end of file" in reason
            cause = (
                "a brace or quotation mark is never closed"
                if unclosed
                else "a comma, = or brace is missing or out of place"
            )
            bibliography.complain(line, f"{start} was left out: {cause}.")


def _line(block: model.Block) -> int:
    return int(block.start_line or 0) + 1


def _fields(block: model.Entry, strings: Fields, bibliography: Bibliography) -> Fields:
    fields: Fields = {}
    for field in block.fields:
        name, value = SYNONYMS.get(field.key.lower(), field.key.lower()), _value(field.value, strings)
        if name in fields and name in (*TAGS, *OWN_NOTES):
            fields[name] += f",{value}" if name in TAGS else f"\n\n{value}"
        elif value.strip() and fields.setdefault(name, value).lower() != value.lower():
            bibliography.leave_out(_line(block), f"A second field “{name[:60]}”")
    if "subtitle" in fields:
        fields["title"] = ": ".join(filter(None, [fields.get("title"), fields.pop("subtitle")]))
    return fields


def _field_without_comma(block: model.Entry) -> str:
    """The parser would read the next field as more of this one."""
    suspects = (field for field in block.fields if "=" in field.value)
    return next((field.key for field in suspects if len(split_outside_braces(field.value, "=")) > 1), "")


def _value(raw: str, strings: Fields) -> str:
    """Remove the delimiters, expand @string names and join what # joins."""
    pieces = split_outside_braces(raw, "#") if "#" in raw else [raw]
    value = ""
    for piece in map(str.strip, pieces):
        value += piece[1:-1] if piece[:1] + piece[-1:] in ("{}", '""') else strings.get(piece.lower(), piece)
        if len(value) > MAX_FIELD_CHARACTERS:
            break
    return value[:MAX_FIELD_CHARACTERS]


def _entry(block: model.Entry, fields: Fields, bibliography: Bibliography) -> Entry:
    line, kind = _line(block), block.entry_type.lower()
    if kind == "thesis" and fields.get("type", "").lower() in THESES:
        kind = THESES[fields.pop("type").lower()]
    if kind in THESES.values() and "institution" in fields and "school" not in fields:
        fields["school"] = fields.pop("institution")
    record = _record(fields, kind, line, bibliography)
    own, others = (
        [_paragraphs(fields[name]) for name in names if name in fields] for names in (OWN_NOTES, ["annotation"])
    )
    if "note" in fields and "note" not in record.bibtex_fields:
        others.append(_paragraphs(fields["note"]))
    note, not_theirs = sort_notes(own, others)
    bibliography.leave_out_of_notes(line, not_theirs)
    unread = fields.keys() - READ - ({"options"} if _uses_prefix(fields) else set())
    bibliography.leave_out_fields(line, unread | ({"url"} if "url" in fields and not record.url else set()))
    files = [path for name in FILES if name in fields for path in _files(fields[name])]
    entry = Entry(
        record=record,
        line=line,
        key=one_line(block.key),
        other_keys=tuple(verbatim(fields.get("ids", "")).replace(",", " ").split()),
        tags=split_tags(*(field_text(fields[name]) for name in TAGS if name in fields)),
        note=note,
        files=tuple(path for path in files if path.lower().endswith(".pdf")),
    )
    bibliography.leave_out_links(entry, [*re.split(r"\s+(?=http)", verbatim(fields.get("url", "")))[1:], *files])
    return entry


def _record(fields: Fields, kind: str, line: int, bibliography: Bibliography) -> Record:
    spelt = {detail: fields.get(source_of(detail, fields), "") for detail in SOURCES}
    for command in dict.fromkeys(unknown_commands(" ".join(spelt.values()))):
        bibliography.complain(line, f"The command {command[:40]} is unknown here, so the entry is read without it.")
    details = {detail: field_text(tex) for detail, tex in spelt.items()}
    kept = {name: " ".join(printable(tex).split()) for name, tex in fields.items() if name in KEPT}
    if "note" in kept and kind != "unpublished" and not is_of_the_publication(_paragraphs(fields["note"])):
        del kept["note"]
    is_arxivs = "arxiv" in fields.get("eprinttype", "arxiv").lower() and not find_doi(fields.get("eprint", ""))
    eprint = " ".join([fields.get("arxivid", ""), fields.get("arxiv", ""), fields.get("eprint", "") * is_arxivs])
    if details["venue"].lower().startswith("arxiv"):
        eprint += f" {details['volume']} {details['pages']} {details['issue']}"
    places = [verbatim(fields[name]) for name in PLACES_FOR_IDS if name in fields]
    places += names_itself("\n".join(to_text(fields.get(name, "")) for name in ("note", "annotation")))
    record = Record(
        title=details["title"],
        names=_names(fields, line, bibliography),
        year=year_in(fields.get("year", "")) or year_in(fields.get("date", "")),
        abstract=" ".join(to_text(fields.get("abstract", "")).split()),
        doi=bibliography.read_doi(line, verbatim(fields.get("doi", ""))),
        url=web_address(verbatim(fields.get("url") or fields.get("howpublished", "")).partition(" http")[0]),
        kind={"conference": "inproceedings"}.get(kind, kind) if re.fullmatch("[a-z]{1,40}", kind) else "misc",
        venue=details["venue"],
        volume=details["volume"],
        issue=details["issue"],
        pages=details["pages"],
        publisher=details["publisher"],
        bibtex_fields=kept,
    )
    record = with_identifiers(record, eprint=eprint, places=places)
    if not record.arxiv_id and (near_miss := ARXIV.search(eprint)):
        for refusal in read_paste(near_miss[0]).refused:
            bibliography.complain(line, f"The entry is read without the arXiv ID {refusal.text}. {refusal.reason}")
    return record


def _names(fields: Fields, line: int, bibliography: Bibliography) -> Names:
    names = {}
    for role in (role for role in ROLES if role in fields):
        people, guessed = read_people(fields[role], use_prefix=_uses_prefix(fields))
        if guessed:
            read = "; ".join(map(typed_name, people))[:300]
            count = "one person" if len(people) == 1 else f"{len(people)} people"
            bibliography.complain(
                line, f"Its {role} is read as {count}: {read}. If that is wrong, write “Doe, Jane and Roe, Rita”."
            )
        if people:
            names[role] = people
    return names


def _uses_prefix(fields: Fields) -> bool:
    return bool(re.search(r"useprefix\s*(?:=\s*true|,|$)", fields.get("options", "")))


def _paragraphs(latex: str) -> str:
    return "\n".join(" ".join(line.split()) for line in to_text(latex).split("\n"))


def _files(field: str) -> tuple[str, ...]:
    """Paths from "path;path" (Better BibTeX) or "description:path:type;…" (Zotero, JabRef, Mendeley)."""
    paths = []
    field = re.sub(r"\{\\[^_&%#][^{}]*(?:\{[^{}]*\})?\}", lambda accent: to_text(accent[0]), field)
    for item in re.split(r"(?<!\\);", verbatim(field)):
        item = item.strip().replace(r"\:", "\0")
        if not item.lower().endswith(".pdf") and (typed := FILE_WITH_TYPE.fullmatch(item)):
            item = typed[1]
        path = re.sub(r"\\+", "/", item.replace(r"\;", ";")).replace("\0", ":")
        paths.append(path)
    return tuple(paths)
