from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from readings.citations.actions import LONGEST_TITLE
from readings.citations.models import Reference
from readings.sources.identifiers import find_arxiv_id, find_doi
from readings.sources.names import given_first
from readings.sources.record import one_line


class ReferenceForm(forms.Form):
    title = forms.CharField(max_length=LONGEST_TITLE, required=False)
    authors = forms.CharField(
        max_length=20_000, required=False, widget=forms.Textarea({"rows": 2}), help_text="One to a line."
    )
    year = forms.IntegerField(min_value=1000, max_value=2999, required=False)
    venue = forms.CharField(max_length=1000, required=False)
    arxiv_id = forms.CharField(label="arXiv ID", max_length=200, required=False)
    doi = forms.CharField(label="DOI", max_length=300, required=False)

    def __init__(self, reference: Reference, data: Any = None) -> None:
        initial = {name: getattr(reference, name) for name in self.base_fields}
        initial["authors"] = "\n".join(reference.authors)
        super().__init__(data, initial=initial, auto_id=f"reference-{reference.pk or 'new'}-%s", label_suffix="")

    def clean_title(self) -> str:
        return one_line(self.cleaned_data["title"])

    def clean_authors(self) -> list[str]:
        lines = (one_line(line) for line in self.cleaned_data["authors"].replace(";", "\n").splitlines())
        return [name for line in lines for name in _names(line) if name]

    def clean_arxiv_id(self) -> str:
        if not (typed := self.cleaned_data["arxiv_id"]):
            return ""
        if not (found := find_arxiv_id(typed)):
            raise ValidationError("That is no arXiv ID. One looks like 1706.03762 or hep-th/9408099.")
        return found.id

    def clean_doi(self) -> str:
        if (typed := self.cleaned_data["doi"]) and not find_doi(typed):
            raise ValidationError("That is no DOI. One looks like 10.1145/1273445.1273458.")
        return find_doi(typed)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data[name] for name in ("title", "arxiv_id", "doi")):
            raise ValidationError("Give a title, an arXiv ID or a DOI.")


def _names(line: str) -> list[str]:
    """ "Ba, Jimmy" is one person, and "Jimmy Ba, Jamie Kiros" two."""
    parts = [part.strip() for part in line.split(",")]
    return parts if all(" " in part for part in parts) else [given_first(line)]
