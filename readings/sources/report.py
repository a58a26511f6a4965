"""What `threepass inspect bibliography` prints."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from readings.sources.bibliography import Entry, read_bibliography_file


def inspect(path: Path) -> dict[str, Any]:
    bibliography = read_bibliography_file(Path(path))
    return {
        "format": bibliography.format,
        "entries": [_entry(entry) for entry in bibliography.entries],
        "problems": [asdict(problem) for problem in bibliography.problems],
        "left_out": [{"what": what, "lines": lines} for what, lines in bibliography.left_out.items()],
        "remark": bibliography.remark or None,
    }


def _entry(entry: Entry) -> dict[str, Any]:
    record = entry.record
    return {
        "title": record.title or None,
        "authors": list(record.authors),
        "names": record.names,
        "year": record.year,
        "arxiv_id": record.arxiv_id or None,
        "doi": record.doi or None,
        "type": record.kind,
        "fields": record.bibtex_fields,
        "venue": record.venue or None,
        "url": record.url or None,
        "key": entry.key or None,
        "tags": list(entry.tags),
        "note": entry.note or None,
        "files": list(entry.files),
        "line": entry.line,
    }
