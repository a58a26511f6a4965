"""What a reviewer read, and how the work differs from it now."""

import hashlib
import json
from dataclasses import dataclass

from notes.reviews.parts import Part
from notes.texts.folio import Folio

Snapshot = list[list[str]]


@dataclass(frozen=True)
class Change:
    label: str
    before: str
    after: str


def take(folio: Folio, parts: list[Part]) -> Snapshot:
    return [[part.key, part.label, part.content(folio)] for part in parts]


def digest(snapshot: Snapshot) -> str:
    return hashlib.sha256(json.dumps(sorted(snapshot)).encode()).hexdigest()


def changes(then: Snapshot, now: Snapshot) -> list[Change]:
    before, after = ({key: content for key, _, content in snapshot} for snapshot in (then, now))
    labels = {key: label for key, label, _ in (*now, *then)}
    return [
        Change(label, before.get(key, ""), after.get(key, ""))
        for key, label in labels.items()
        if before.get(key) != after.get(key)
    ]
