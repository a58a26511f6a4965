from dataclasses import dataclass

from django.urls import reverse

from notes.passes.reading.models import Pass
from notes.passes.reading.worksheet import Worksheet


@dataclass(frozen=True)
class Tab:
    """One of the things that the right half of the desk can show."""

    name: str
    label: str
    # The addresses of this tab's panels all begin with this.
    url: str
    record: Pass | None = None

    @property
    def number(self) -> int | None:
        return self.record.number if self.record else None

    @property
    def title(self) -> str:
        return f"Pass {self.number}" if self.record else self.label

    @property
    def template(self) -> str:
        return f"notes/desk/_{self.name}.html"


def tabs_of(worksheet: Worksheet) -> dict[str, Tab]:
    reading = worksheet.reading
    tabs = [Tab(f"pass{n}", record.rules.name, reading.desk_url(n), record) for n, record in worksheet.passes.items()]
    tabs += [
        Tab("summary", "Summary", reverse("desk:summary", args=[reading.pk])),
        Tab("notes", "Notes", reverse("desk:notes", args=[reading.pk])),
        Tab("table", "Table", f"{reading.get_absolute_url()}tables/"),
    ]
    return {tab.name: tab for tab in tabs}
