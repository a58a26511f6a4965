"""A JSON export, read back. It is streamed, since with its PDFs it can be larger than the memory."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from django.db import DataError, IntegrityError

from notes.exchange.exports import schema
from notes.exchange.imports.json_export.accounting import Accountant
from notes.exchange.imports.json_export.citing import Citer
from notes.exchange.imports.json_export.identities import Identities
from notes.exchange.imports.json_export.recognising import Finder, Record
from notes.exchange.imports.json_export.restoring import Restorer
from notes.exchange.imports.json_export.shelving import Shelver
from notes.exchange.imports.json_export.streaming import JsonFile
from notes.exchange.imports.tally import Progress, Tally
from readings.site.locks import holding
from readings.site.refusals import Refused
from readings.teams.access import Viewer

HEAD = ("format", "version", "library", "records")
SCOPES = ("reading", "note")
THINGS = "papers, readings and notes"


def is_export(head: bytes) -> bool:
    return bool(re.search(rb'"format"\s*:\s*"%s"' % schema.FORMAT.encode(), head))


class Export:
    """`records` is called for each pass over them. `head` names the fields around them."""

    def __init__(
        self, records: Callable[[], Iterable[Any]], *, head: Sequence[str] = HEAD, files_are_here: bool = False
    ) -> None:
        self._records, self._head = records, head
        self._files_are_here = files_are_here

    @classmethod
    def at(cls, path: Path) -> "Export":
        file = JsonFile(path)
        head = file.keys()  # This also finds a file that is cut short, before anything is written.
        version = next(file.items("version"), None)
        if not isinstance(version, int) or version < 1 or "records" not in head:
            raise Refused("This export is damaged: it lacks its version or its records. Export it again.")
        if version > schema.VERSION:
            raise Refused(f"This export has format version {version}. It needs a newer threepass than this one.")
        return cls(lambda: file.items("records.item"), head=head)

    def preview(self, viewer: Viewer) -> Tally:
        return self._account(Finder(viewer))[0]

    def bring_in(self, viewer: Viewer, progress: Progress) -> Tally:
        viewer.require_writer(viewer.library.pk)
        # Two imports of one file would each find its IDs free. A copy's are all taken, and it need not wait.
        with nullcontext() if self._files_are_here else holding("json-import"):
            finder = Finder(viewer)
            foreseen, fitting = self._account(finder)
            tally = replace(foreseen, new=0, known=0, new_titles=[], known_titles=[])
            self._write(finder, fitting, tally, progress)
        return tally

    def _account(self, finder: Finder) -> tuple[Tally, set[int]]:
        """What the import will do, and the numbers of the records that fit the format."""
        tally = Tally(THINGS)
        accountant = Accountant(finder, tally, files_are_here=self._files_are_here)
        checked: set[int] = set()
        unknown: Counter[str] = Counter()
        for number, record in enumerate(self._records(), 1):
            kind = str(record.get("type", "")) if isinstance(record, dict) else ""
            if kind not in schema.RECORDS:
                unknown[kind[:80]] += 1
                continue
            tally.total += kind != "reader"
            with _minding(tally, number, record):
                accountant.check(record)
                checked.add(number)
        fitting = set()
        for number, record in self._of_type(checked, *schema.RECORDS):
            with _minding(tally, number, record):
                is_new = accountant.account(record, _title(record))
                fitting.add(number)
                if record["type"] != "reader":
                    tally.count(_title(record), new=is_new)
        accountant.finish()
        for kind, count in unknown.items():
            which = f"of the type “{kind}”" if kind else "with no type"
            tally.leave_out(f"Records {which} ({count:,}) are not part of the format.")
        for name in self._head:
            if name not in HEAD:
                tally.leave_out(f"The file’s field “{name[:80]}” is not part of the format.")
        return tally, fitting

    def _write(self, finder: Finder, fitting: set[int], tally: Tally, progress: Progress) -> None:
        identities = Identities()
        shelver = Shelver(finder, identities, files_are_here=self._files_are_here)
        citer = Citer(finder.viewer.library, identities)
        restorer = Restorer(finder, citer, files_are_here=self._files_are_here)
        for number, record in self._of_type(fitting, "paper", *SCOPES):
            with _minding(tally, number, record) as complain:
                if record["type"] == "paper":
                    tally.count(_title(record), new=shelver.bring_in(record, complain))
                else:
                    restorer.announce(record)
            progress(tally)
        for number, record in self._of_type(fitting, "paper"):
            with _minding(tally, number, record):
                if not finder.is_parted(record):
                    citer.bring_in(record)
        for number, record in self._of_type(fitting, "reader", *SCOPES):
            with _minding(tally, number, record) as complain:
                if record["type"] == "reader":
                    restorer.bring_in_reader(record)
                else:
                    tally.count(_title(record), new=restorer.bring_in(record, complain))
            progress(tally)
        restorer.finish()

    def _of_type(self, numbers: set[int], *types: str) -> Iterator[tuple[int, Record]]:
        numbered = enumerate(self._records(), 1)
        return ((number, each) for number, each in numbered if number in numbers and each["type"] in types)


def _title(record: Record) -> str:
    if record["type"] == "reader":
        return "Your ticks, tallies and template"
    return f"{record['type'].capitalize()}: {record.get('title') or 'untitled'}"


def _complain(tally: Tally, number: int, record: Record, problem: str) -> None:
    tally.complain(f"Record {number} ({_title(record)[:80]}): {problem}")


@contextmanager
def _minding(tally: Tally, number: int, record: Record) -> Iterator[Callable[[str], None]]:
    """One bad record does not stop the rest."""
    complain = partial(_complain, tally, number, record)
    try:
        yield complain
    except Refused as refusal:
        complain(str(refusal))
    except (IntegrityError, DataError, KeyError, TypeError, ValueError, AttributeError) as error:
        complain(f"It does not fit the format: {error!r}")
