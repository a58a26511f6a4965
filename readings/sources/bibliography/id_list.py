"""A plain list of arXiv IDs, DOIs and links. The details are looked up afterwards."""

import re

from readings.sources.bibliography.entry import Bibliography, Entry
from readings.sources.errors import FinalError
from readings.sources.identifiers import ArxivId, read_paste
from readings.sources.record import Record, one_line

MOST_LINES = 20_000
MAY_HOLD_AN_ID = re.compile(r"\d{4}\.\d|\d/|/\d|\d{7}|://")


def read_id_list(text: str) -> Bibliography:
    bibliography = Bibliography("a list of IDs")
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > MOST_LINES:
        raise FinalError(f"This is no bibliography, and too long for a list of IDs: the limit is {MOST_LINES:,} lines.")
    for number, line in lines:
        # The columns of a spreadsheet, of which only one holds IDs.
        cells = [cell for cell in re.split(r"[\t,;](?=\s|\"|$)|\t", line) if MAY_HOLD_AN_ID.search(cell)]
        paste = read_paste("\n".join(cell for cell in cells if not line.lstrip().startswith("#")))
        for one in paste.identifiers:
            record = (
                Record(arxiv_id=one.id, arxiv_version=one.version) if isinstance(one, ArxivId) else Record(doi=one.id)
            )
            bibliography.add(Entry(record=record, line=number))
        for refusal in paste.refused:
            if MAY_HOLD_AN_ID.search(refusal.text):
                bibliography.complain(number, f"“{refusal.text[:80]}” was left out. {refusal.reason}")
        if not (paste.identifiers or paste.refused):
            bibliography.leave_out(number, f"“{one_line(line)[:80]}”, which holds no ID")
        if not line.lstrip().startswith("#"):
            bibliography.is_unmistakable &= len(line.split()) <= len(paste.identifiers)
    return bibliography
