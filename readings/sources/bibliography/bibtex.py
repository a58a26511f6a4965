"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator

from bibtexparser import model
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.splitter import Splitter

from readings.sources.bibliography.entry import (
    Bibliography,
    Entry,
    names_itself,
    readers_note,
    split_tags,
    with_identifiers,
)
from readings.sources.identifiers import find_doi
from readings.sources.latex import to_text, verbatim
from readings.sources.names import given_first
from readings.sources.record import HTML_TAG, Record, one_line, web_address, year_in

# Its warnings repeat what we report by line.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)

Fields = dict[str, str]

MAX_FIELD_CHARACTERS = 500_000
KINDS = {"conference": "inproceedings", "thesis": "phdthesis", "report": "techreport"}
KINDS |= {kind: kind for kind in ("article", "book", "inbook", "incollection", "inproceedings", "mastersthesis")}
KINDS |= {kind: kind for kind in ("phdthesis", "proceedings", "techreport", "unpublished")}
INHERITED = ("year", "date", "booktitle", "publisher", "volume")  # never the parent's title or DOI
PLACES_FOR_IDS = ("url", "volume", "number", "pages", "eid", "howpublished", "ee", "bdsk-url-1", "slaccitation")
COMMENTED_OUT = re.compile(r"^[ \t]*%+[ \t]*(?:@\w+[ \t]*[{(].*|[\w-]+[ \t]*=.*|\}[ \t]*|[^{}\"\n]*)$", re.M)
TRAILING_COMMENT = re.compile(r"""^([ \t]*[\w-]+[ \t]*=[ \t]*(?:\{[^{}\n]*\}|"[^"\n]*"|\w+),?)[ \t]*%.*$""", re.M)
MISSING_KEY = re.compile(r"^([ \t]*@(?!string|comment|preamble)\w+[ \t]*\{)(?=\s*[\w-]+\s*=)", re.M | re.I)
FILE_WITH_TYPE = re.compile(r"(?:[^:]*:)(.+):[\w/ .+-]*")


def read_bibtex(text: str) -> Bibliography:
    bibliography = Bibliography("BibTeX")
    text = MISSING_KEY.sub(r"\1,", TRAILING_COMMENT.sub(r"\1", COMMENTED_OUT.sub("", text)))
    blocks = list(_entries(text, bibliography))
    parents = {block.key.lower(): fields for block, fields in blocks}
    for block, fields in blocks:
        if parent := parents.get(fields.get("crossref", "").lower()):
            inherited = {name: parent[name] for name in INHERITED if name in parent}
            fields = {"booktitle": parent.get("title", "")} | inherited | fields
        entry = _entry(block, fields)
        if fields.get("doi") and not find_doi(verbatim(fields["doi"])):
            bibliography.complain(
                entry.line, f"“{one_line(fields['doi'])[:80]}” is not a DOI; the entry is read without it."
            )
        bibliography.add(entry)
    bibliography.problems.sort(key=lambda problem: problem.line)
    return bibliography


def _entries(text: str, bibliography: Bibliography) -> Iterator[tuple[model.Entry, Fields]]:
    strings: Fields = {}
    for block in Splitter(text).split().blocks:
        line = (block.start_line or 0) + 1
        # A repeated key or field is untidy, but loses no paper.
        while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, model.String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, model.Entry) and (run_on := _field_without_comma(block)):
            bibliography.complain(line, f"{block.key[:80]} was left out: a comma is missing after its {run_on[:80]}.")
        elif isinstance(block, model.Entry):
            fields: Fields = {}
            for field in block.fields:
                name, value = field.key.lower(), _value(field.value, strings)
                if name == "keywords" and name in fields:
                    fields[name] += f",{value}"
                elif value:
                    fields.setdefault(name, value)
            yield block, fields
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


def _field_without_comma(block: model.Entry) -> str:
    """The parser would read the next field as more of this one."""
    suspects = (field for field in block.fields if "=" in field.value)
    return next((field.key for field in suspects if len(_split_outside_braces(field.value, "=")) > 1), "")


def _value(raw: str, strings: Fields) -> str:
    """Remove the delimiters, expand @string names and join what # joins."""
    pieces = _split_outside_braces(raw, "#") if "#" in raw else [raw]
    value = ""
    for piece in map(str.strip, pieces):
        value += piece[1:-1] if piece[:1] + piece[-1:] in ("{}", '""') else strings.get(piece.lower(), piece)
        if len(value) > MAX_FIELD_CHARACTERS:
            break
    return value[:MAX_FIELD_CHARACTERS]


def _split_outside_braces(text: str, separator: str) -> list[str]:
    pieces, start, depth, quoted = [], 0, 0, False
    for mark in re.finditer(rf'\\.|[{{}}"{separator}]', text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0 and mark[0] == '"':
            quoted = not quoted
        elif depth == 0 and mark[0] == separator and not quoted:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    return [*pieces, text[start:]]


def _entry(block: model.Entry, fields: Fields) -> Entry:
    def text(*names: str) -> str:
        return next((" ".join(to_text(fields[name]).split()) for name in names if name in fields), "")

    notes = [
        _paragraphs(fields[name]) for name in ("annote", "annotation", "comment", "review", "note") if name in fields
    ]
    record = Record(
        title=HTML_TAG.sub("", ": ".join(filter(None, [text("title"), text("subtitle")]))),
        authors=_people(fields.get("author") or fields.get("editor", "")),
        year=year_in(fields.get("year", "")) or year_in(fields.get("date", "")),
        abstract=text("abstract"),
        doi=find_doi(verbatim(fields.get("doi", ""))),
        url=web_address(verbatim(fields.get("url") or fields.get("howpublished", ""))),
        kind=KINDS.get(block.entry_type.lower(), "misc"),
        venue=text("journal", "journaltitle", "booktitle", "eventtitle", "school", "institution"),
        volume=text("volume"),
        issue=text("number", "issue"),
        pages=text("pages"),
        publisher=text("publisher"),
    )
    archive = (fields.get("eprinttype") or fields.get("archiveprefix") or "arxiv").lower()
    eprint = fields.get("eprint", "") if "arxiv" in archive and not find_doi(fields.get("eprint", "")) else ""
    places = [verbatim(fields[name]) for name in PLACES_FOR_IDS if name in fields]
    places += names_itself("\n".join(to_text(fields.get(name, "")) for name in ("note", "annotation")))
    eprint = " ".join([fields.get("arxivid", ""), fields.get("arxiv", ""), eprint])
    if record.venue.lower().startswith("arxiv"):
        eprint += f" {record.volume} {record.pages} {record.issue}"
    return Entry(
        record=with_identifiers(record, eprint=eprint, places=places),
        line=(block.start_line or 0) + 1,
        key=one_line(block.key),
        tags=split_tags(*map(text, ("keywords", "keyword", "groups", "mendeley-tags", "mendeley-groups", "tags"))),
        note=readers_note(*notes),
        files=_files(fields.get("file") or fields.get("pdf") or fields.get("local-url", "")),
    )


def _paragraphs(latex: str) -> str:
    return "\n".join(" ".join(line.split()) for line in to_text(latex).split("\n"))


def _people(field: str) -> tuple[str, ...]:
    people = []
    for name in split_multiple_persons_names(" ".join(field.split())):
        if name.lower() in ("others", "et al.", "et al"):
            continue
        # Commas inside braces belong to the name, as in {Barnes and Noble, Inc.}.
        parts = [to_text(part).replace(",", "\0") for part in _split_outside_braces(name, ",")]
        if len(parts) > 3 or (len(parts) == 3 and all(" " in part.strip() for part in parts)):
            people += parts  # a list typed with commas in place of "and"
        elif len(parts) == 1 and " and " in parts[0] and parts[0].count("\0") > 1:
            people += map(given_first, parts[0].replace("\0", ",").split(" and "))  # a whole list in one pair of braces
        else:
            people.append(given_first(",".join(parts)))
    return tuple(filter(None, (one_line(person.replace("\0", ",")) for person in people)))


def _files(field: str) -> tuple[str, ...]:
    """PDF paths from "path;path" (Better BibTeX) or "description:path:type;…" (Zotero, JabRef, Mendeley)."""
    paths = []
    field = re.sub(r"\{\\[^_&%#][^{}]*(?:\{[^{}]*\})?\}", lambda accent: to_text(accent[0]), field)
    for item in re.split(r"(?<!\\);", verbatim(field)):
        item = item.strip().replace(r"\:", "\0")
        if not item.lower().endswith(".pdf") and (typed := FILE_WITH_TYPE.fullmatch(item)):
            item = typed[1]
        path = re.sub(r"\\+", "/", item.replace(r"\;", ";")).replace("\0", ":")
        if path.lower().endswith(".pdf"):
            paths.append(path)
    return tuple(paths)
