"""What a reviewer read, and how the work differs from it now."""

import hashlib
import json
from dataclasses import dataclass
from datetime import datetime

from django.utils.safestring import SafeString

from notes.team.reviews.parts import Part
from notes.writing.texts.differences import difference
from notes.writing.texts.folio import Folio

Snapshot = list[list[str]]


@dataclass(frozen=True)
class Change:
    key: str
    label: str
    before: str
    after: str

    @property
    def html(self) -> SafeString:
        return difference(self.before, self.after)

    @property
    def is_of_a_table(self) -> bool:
        return self.key.startswith("table.")


def take(folio: Folio, parts: list[Part]) -> Snapshot:
    return [[part.key, part.label, part.content(folio)] for part in parts]


def digest(snapshot: Snapshot) -> str:
    return hashlib.sha256(json.dumps(sorted(snapshot)).encode()).hexdigest()


def unedited_tables(parts: list[Part], since: datetime) -> set[str]:
    """A table's content includes our own words for its verdict, which an upgrade may change with no edit."""
    return {part.key for part in parts if part.table and part.table.updated_at < since}


def changes(then: Snapshot, now: Snapshot, unedited: set[str]) -> list[Change]:
    before, after = ({key: content for key, _, content in snapshot} for snapshot in (then, now))
    labels = {key: label for key, label, _ in (*now, *then)}
    return [
        Change(key, label, before.get(key, ""), after.get(key, ""))
        for key, label in labels.items()
        if before.get(key) != after.get(key) and not (key in unedited and key in before)
    ]
