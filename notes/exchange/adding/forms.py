from contextlib import suppress

from django import forms

from readings.papers.forms import LineField, PeopleField, typed_people
from readings.sources.errors import FinalError
from readings.sources.identifiers import ArxivId, Identifier, read_identifier
from readings.sources.record import Record, web_address

NO_YEAR = "Give the year in digits, as in 2016."


class ByHandForm(forms.Form):
    title = LineField("Title", 2000, required=True, error_messages={"required": "A paper needs a title."})
    authors = PeopleField(rows=3)
    year = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=9999,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), NO_YEAR),
    )
    link = LineField("Link", 2000)

    def clean_link(self) -> Identifier | str:
        """An arXiv ID or a DOI tells the library which paper this is; any other link is only kept."""
        link: str = self.cleaned_data["link"]
        with suppress(FinalError):
            return read_identifier(link)
        if link and not web_address(link):
            raise forms.ValidationError("Give the link as a whole address, starting with https://, or as a DOI.")
        return link

    @property
    def record(self) -> Record:
        typed, link = self.cleaned_data, self.cleaned_data["link"]
        people = typed_people(typed["authors"])
        return Record(
            title=typed["title"],
            names={"author": people} if people else {},
            year=typed["year"],
            url=link if isinstance(link, str) else "",
            arxiv_id=link.id if isinstance(link, ArxivId) else "",
            doi="" if isinstance(link, str | ArxivId) else link.id,
        )
