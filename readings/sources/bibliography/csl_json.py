"""CSL-JSON, as Zotero and pandoc write it."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from readings.sources.bibliography.entry import Bibliography, Entry, split_tags, with_identifiers
from readings.sources.bibliography.entry_notes import names_itself, sort_notes
from readings.sources.csl import VARIABLES, list_of, record_from_csl, text_of
from readings.sources.errors import FinalError
from readings.sources.record import one_line, printable

BETWEEN_ITEMS = re.compile(r"[\s,]*")
READ = {*VARIABLES, "id", "citation-key", "note", "annote", "keyword", "categories"}
LIST_START = re.compile(r'\s*(?:\{\s*"(?:items|references)"\s*:\s*)?\[')


def read_csl_json(text: str) -> Bibliography:
    bibliography = Bibliography("CSL-JSON")
    for line, item in _items(text, bibliography):
        if isinstance(item, dict):
            bibliography.add(_entry(item, line, bibliography))
            bibliography.is_unmistakable &= "id" in item and "type" in item  # which CSL requires
        else:
            bibliography.complain(line, "This is not an entry: CSL-JSON is a list of objects.")
    if not bibliography.entries and bibliography.problems:
        first = bibliography.problems[0]
        raise FinalError(f"This JSON holds no CSL entries. Line {first.line}: {first.message}")
    return bibliography


def _items(text: str, bibliography: Bibliography) -> Iterator[tuple[int, Any]]:
    """Decode item by item, which gives each its line and keeps the others when one is damaged."""
    decoder = json.JSONDecoder(strict=False)
    opening = LIST_START.match(text)
    position, counted, line = opening.end() if opening else 0, 0, 1
    while (gap := BETWEEN_ITEMS.match(text, position)) and text[gap.end() : gap.end() + 1] not in ("", "]"):
        start = gap.end()
        line, counted = line + text.count("\n", counted, start), start
        try:
            item, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it is too large or nested too deeply")
            bibliography.complain(line, f"This entry was left out, as its JSON is damaged: {cause}.")
            # The next item, if the file has line breaks, begins as far in as this one.
            indent = text[text.rfind("\n", 0, start) + 1 : start].replace("[", " ")
            position = text.find(f"\n{indent}{{", start)
            if position < 0 or len(bibliography.problems) >= 100:
                bibliography.complain(line, "Nothing after this entry was read.")
                return
        else:
            yield line, item


def _entry(item: dict[str, Any], line: int, bibliography: Bibliography) -> Entry:
    extra = printable(text_of(item.get("note")))
    note, not_theirs = sort_notes([printable(text_of(item.get("annote")))], [extra])
    bibliography.leave_out_of_notes(line, not_theirs)
    bibliography.leave_out_fields(line, (name for name, value in item.items() if value and name not in READ))
    record = replace(record_from_csl(item), doi=bibliography.read_doi(line, text_of(item.get("DOI"))))
    if item.get("issue") and item.get("number"):
        bibliography.leave_out_fields(line, ["number"])
    if item.get("issued") and not record.year:
        bibliography.leave_out_fields(line, ["issued"])
    places = [text_of(item.get(name)) for name in ("number", "volume", "page", "archive_location", "publisher")]
    is_arxivs = any("arxiv" in text_of(item.get(name)).lower() for name in ("publisher", "archive", "container-title"))
    keywords = [text_of(value) for name in ("keyword", "categories") for value in list_of(item.get(name))]
    eprint = " ".join(places) if is_arxivs else ""
    return Entry(
        record=with_identifiers(record, eprint=eprint, places=[*places, *names_itself(extra)]),
        line=line,
        key=one_line(text_of(item.get("citation-key")) or _key(text_of(item.get("id")).strip())),
        tags=split_tags(*keywords),
        note=note,
    )


def _key(item_id: str) -> str:
    # Exporters also put an address, a row number or a title here, which nobody cites by.
    return item_id if re.fullmatch(r"[\w:.+-]+", item_id) and not item_id.isdecimal() else ""
