"""A reading as its paper's page shows it: each figure and table in one place, to which its texts then link."""

from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.utils.html import format_html

from notes.evidence.results.models import ResultsTable
from notes.evidence.results.queries import tables_of
from notes.passes.checklists.models import Checklist
from notes.passes.checklists.queries import picked_checklists
from notes.passes.reading.worksheet import Worksheet
from notes.writing import markup
from notes.writing.texts.filling import stored_html
from notes.writing.texts.models import Text
from notes.writing.texts.targets import split_id
from readings.papers.models import Exhibit


@dataclass
class Place:
    """All that the reader made of one figure or table. A table that they typed has no exhibit."""

    name: str
    anchor: str
    exhibit: Exhibit | None = None
    checklist: Checklist | None = None
    tables: list[ResultsTable] = field(default_factory=list)


class Showcase(Worksheet):
    """Its texts are changed for showing, and must not be saved."""

    @cached_property
    def texts(self) -> dict[str, Text]:
        for text in self._written.values():
            if "![[" in text.body:
                text.html, text.rendered = markup.fill(stored_html(text), self._link_to_its_place), True
        return self._written

    @cached_property
    def places(self) -> list[Place]:
        places: dict[UUID, Place] = {}

        def place_of(exhibit: Exhibit) -> Place:
            return places.setdefault(exhibit.pk, Place(exhibit.name, f"shown-{exhibit.pk}", exhibit))

        for checklist in picked_checklists(self.reading):
            place_of(checklist.exhibit).checklist = checklist
        exhibits = self.paper.exhibits.in_bulk([table.exhibit_id for table in self._tables] + self._embedded_ids)
        for table in self._tables:
            if table.exhibit_id in exhibits:
                place_of(exhibits[table.exhibit_id]).tables.append(table)
            else:
                places[table.pk] = Place(table.name, f"shown-{table.pk}", tables=[table])
        # A figure that is only embedded stays among its words.
        for exhibit in exhibits.values():
            if exhibit.kind == Exhibit.Kind.TABLE and exhibit.pk != self.reading.key_exhibit_id:
                place_of(exhibit)
        return list(places.values())

    @cached_property
    def key_table(self) -> ResultsTable | None:
        """The key table's numbers, which are shown in place of its picture."""
        key = self.reading.key_exhibit_id
        return next((table for table in self._tables if table.exhibit_id == key), None) if key else None

    @property
    def leading_table(self) -> ResultsTable | None:
        return self.key_table or next(iter(self._tables), None)

    @cached_property
    def _tables(self) -> list[ResultsTable]:
        return tables_of(self.reading)

    @cached_property
    def _written(self) -> dict[str, Text]:
        return Worksheet(self.viewer, self.reading).texts

    @cached_property
    def _embedded_ids(self) -> list[UUID | None]:
        htmls = (stored_html(text) for text in self._written.values() if "![[" in text.body)
        return [_embedded_id(written) for html in htmls for written in markup.placeholders(html)]

    @cached_property
    def _shown_at(self) -> dict[UUID | None, tuple[str, str]]:
        shown: dict[UUID | None, tuple[str, str]] = {}
        for place in self.places:
            shown |= {table.pk: (place.anchor, table.name) for table in place.tables}
            if place.exhibit:
                shown[place.exhibit.pk] = place.anchor, place.name
        if (key := self.reading.key_exhibit) and not self.key_table:
            shown[key.pk] = "key-exhibit", key.name
        return shown

    def _link_to_its_place(self, written: markup.Placeholder) -> str | None:
        if not (pk := _embedded_id(written)) or pk not in self._shown_at:
            return None
        link = format_html('<a href="#{}">{}</a>', *self._shown_at[pk])
        return format_html("{} ({})", link, written.label) if written.label else link


def _embedded_id(written: markup.Placeholder) -> UUID | None:
    split = split_id(written.target)
    return split[1] if split and written.embed else None
