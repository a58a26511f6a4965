"""Which ID each row of an exported file has on this server. It keeps its own where that is free."""

import re
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID, uuid5

from django.db import models
from django.urls.converters import UUIDConverter

from readings.site.refusals import Refused

ANY_ID = re.compile(UUIDConverter.regex)


def read_id(value: object) -> UUID:
    try:
        return UUID(str(value))
    except ValueError:
        raise Refused(f"{str(value)[:40]!r} is not an ID.") from None


class Identities:
    """A row can point only at rows that are known here, and so never at anything outside the import."""

    def __init__(self) -> None:
        self._known: dict[UUID, tuple[type[models.Model], UUID]] = {}

    def note(self, model: type[models.Model], given: object, here: UUID) -> None:
        self._known[read_id(given)] = (model, here)

    def allot(self, model: type[models.Model], rows: list[Mapping[str, Any]], owner: UUID) -> None:
        given = [read_id(row.get("id")) for row in rows]
        taken = model._base_manager.only("pk").in_bulk(given)
        for pk in given:
            self.note(model, pk, uuid5(owner, str(pk)) if pk in taken or pk in self._known else pk)

    def recognise(
        self, stored: models.QuerySet[Any], rows: Sequence[Mapping[str, Any]], owners: Sequence[UUID]
    ) -> list[Mapping[str, Any]]:
        """Notes the rows that are among those stored, from an earlier import or as their origin. Returns the others."""
        present, others = set(stored.values_list("pk", flat=True)), []
        for row in rows:
            given = read_id(row.get("id"))
            allotted = (uuid5(owner, str(given)) for owner in owners)
            if here := next((pk for pk in (given, *allotted) if pk in present), None):
                self.note(stored.model, given, here)
            else:
                others.append(row)
        return others

    def here(self, model: type[models.Model], given: object) -> UUID | None:
        found = self._known.get(read_id(given)) if given else None
        return found[1] if found and found[0] is model else None

    def rewrite(self, text: str) -> str:
        """For the IDs in slots, anchors, embeds and links to places."""
        return ANY_ID.sub(lambda found: str(self._known.get(UUID(found[0]), (None, found[0]))[1]), text)
