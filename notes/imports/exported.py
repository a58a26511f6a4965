"""A JSON export, read back. It is streamed, since with its PDFs it can be larger than the memory."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ijson
from django.db import DataError, IntegrityError

from notes.exports import schema
from notes.imports.identities import Identities
from notes.imports.restoring import Restorer
from notes.imports.shelving import Record, Shelver
from notes.imports.tally import Progress, Tally
from readings.site.refusals import Refused
from readings.teams.access import Viewer

SCOPES = ("reading", "note")
THINGS = "papers, readings and notes"


def is_export(head: bytes) -> bool:
    return bool(re.search(rb'"format"\s*:\s*"%s"' % schema.FORMAT.encode(), head))


class Export:
    """`records` is called for each pass over them."""

    def __init__(self, records: Callable[[], Iterable[Any]], *, files_are_here: bool = False) -> None:
        self._records = records
        self._files_are_here = files_are_here

    @classmethod
    def at(cls, path: Path) -> "Export":
        version = next(_items(path, "version"), None)
        if version not in range(1, schema.VERSION + 1):
            raise Refused(f"This export has format version {version}. It needs a newer threepass than this one.")
        return cls(lambda: _items(path, "records.item"))

    def preview(self, viewer: Viewer) -> Tally:
        tally, restorer = Tally(THINGS), self._restorer(viewer)
        for number, record in self._of_type("paper", *SCOPES):
            tally.total += 1
            with _minding(tally, number, record):
                finder = restorer.shelver if record["type"] == "paper" else restorer
                tally.count(_title(record), new=finder.find(record) is None)
        return tally

    def bring_in(self, viewer: Viewer, progress: Progress) -> Tally:
        viewer.require_writer(viewer.library.pk)
        # Counting first also finds a file that is cut short, before anything is written.
        tally = Tally(THINGS, total=sum(1 for _ in self._of_type("paper", *SCOPES)))
        restorer, announced = self._restorer(viewer), set()
        for number, record in self._of_type("paper", *SCOPES):
            with _minding(tally, number, record):
                if record["type"] == "paper":
                    tally.count(_title(record), new=restorer.shelver.bring_in(record))
                else:
                    restorer.announce(record)
                    announced.add(number)
            progress(tally)
        for number, record in self._of_type("reader", *SCOPES):
            with _minding(tally, number, record):
                if record["type"] == "reader":
                    restorer.bring_in_reader(record)
                elif number in announced:
                    tally.count(_title(record), new=restorer.bring_in(record))
            progress(tally)
        with _minding(tally, tally.total, {"type": "links"}):
            restorer.finish()
        return tally

    def _restorer(self, viewer: Viewer) -> Restorer:
        return Restorer(Shelver(viewer, Identities(), files_are_here=self._files_are_here))

    def _of_type(self, *types: str) -> Iterator[tuple[int, Record]]:
        numbered = enumerate(self._records(), 1)
        return ((number, each) for number, each in numbered if isinstance(each, dict) and each.get("type") in types)


def _items(path: Path, prefix: str) -> Iterator[Any]:
    with path.open("rb") as file:
        file.seek(len(codecs.BOM_UTF8) if file.read(3) == codecs.BOM_UTF8 else 0)
        try:
            yield from ijson.items(file, prefix, use_float=True, buf_size=2**20)
        except (ijson.JSONError, UnicodeDecodeError) as error:
            raise Refused("This export is cut short or damaged: it is not whole JSON. Export it again.") from error


def _title(record: Record) -> str:
    return f"{str(record['type']).capitalize()}: {record.get('title') or 'untitled'}"


@contextmanager
def _minding(tally: Tally, number: int, record: Record) -> Iterator[None]:
    """One bad record does not stop the rest."""
    try:
        yield
    except Refused as refusal:
        tally.complain(f"Record {number} ({_title(record)[:80]}): {refusal}")
    except (IntegrityError, DataError, KeyError, TypeError, ValueError, AttributeError) as error:
        tally.complain(f"Record {number} ({_title(record)[:80]}) does not fit the format: {error!r}")
