from typing import Any

from django import forms

from readings.papers import cite_keys
from readings.papers.models import Paper
from readings.papers.tags import parse_tags
from readings.site.refusals import Refused
from readings.sources.errors import FinalError
from readings.sources.identifiers import ArxivId, Doi, read_identifier
from readings.sources.names import given_first
from readings.sources.record import one_line, web_address

KINDS = {
    "misc": "Preprint, or other",
    "article": "Journal article",
    "inproceedings": "Conference paper",
    "book": "Book",
    "incollection": "Chapter",
    "phdthesis": "Thesis",
    "techreport": "Report",
}


class LineField(forms.CharField):
    def __init__(self, label: str, max_length: int, **options: Any) -> None:
        super().__init__(label=label, max_length=max_length, **{"required": False} | options)

    def to_python(self, value: Any) -> str:
        return one_line(value or "")


class AddressField(LineField):
    def validate(self, value: str) -> None:
        if value and not web_address(value):
            raise forms.ValidationError("Give a whole address, starting with https://.")


class DetailsForm(forms.Form):
    title = LineField("Title", 2000)
    authors = forms.CharField(
        required=False, max_length=200_000, help_text="One to a line.", widget=forms.Textarea({"rows": 4})
    )
    year = forms.IntegerField(required=False, min_value=1, max_value=9999)
    venue = LineField("Journal or conference", 2000)
    tags = LineField("Tags", 10_000, help_text="With commas between them.")
    abstract = forms.CharField(required=False, max_length=50_000, widget=forms.Textarea({"rows": 6}))
    arxiv_id = LineField("arXiv ID", 300)
    doi = LineField("DOI", 500)
    code_url = AddressField("Link to the code", 500)
    reviews_url = AddressField("Link to public peer reviews", 500)
    cite_key = LineField("Cite key", 200, help_text="Manuscripts that use the old key will need the new one.")
    kind = forms.ChoiceField(required=False)
    volume = LineField("Volume", 200)
    issue = LineField("Issue", 200)
    pages = LineField("Pages", 200)
    publisher = LineField("Publisher", 2000)
    url = AddressField("Web page", 2000)

    def __init__(self, data: Any = None, *, paper: Paper) -> None:
        initial = {name: getattr(paper, name) for name in self.base_fields}
        tags = ", ".join(paper.tags.order_by("name").values_list("name", flat=True))
        super().__init__(data, initial=initial | {"authors": "\n".join(paper.authors), "tags": tags}, label_suffix="")
        self.fields["kind"].choices = KINDS | {paper.kind: KINDS.get(paper.kind, paper.kind)}  # type: ignore[attr-defined]
        for field in self.fields.values():
            # A lookup or a teammate may change the paper while the form is open: only what was typed here is saved.
            field.show_hidden_initial = True

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name != "tags"}

    @property
    def tag_changes(self) -> tuple[list[str], list[str]]:
        """The tags added, and the tags taken away."""
        before = {name.strip() for name in self.data.get("initial-tags", "").split(",")}
        after = self.cleaned_data["tags"]
        kept = {name.casefold() for name in after}
        return [name for name in after if name not in before], [name for name in before if name.casefold() not in kept]

    def clean_title(self) -> str:
        if not self.cleaned_data["title"] and "title" in self.changed_data:
            raise forms.ValidationError("A paper needs a title.")
        return str(self.cleaned_data["title"])

    def clean_authors(self) -> list[str]:
        names = (one_line(name) for name in self.cleaned_data["authors"].replace(";", "\n").splitlines())
        return [given_first(name) if name.count(",") == 1 else name for name in names if name]

    def clean_tags(self) -> list[str]:
        try:
            return parse_tags(self.cleaned_data["tags"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def clean_kind(self) -> str:
        return str(self.cleaned_data["kind"] or "misc")

    def clean_arxiv_id(self) -> str:
        return self._identifier("arxiv_id", ArxivId, "That is a DOI. It goes into the next field.")

    def clean_doi(self) -> str:
        return self._identifier("doi", Doi, "That names an arXiv paper. It goes into the field for the arXiv ID.")

    def clean_cite_key(self) -> str:
        if forbidden := cite_keys.FORBIDDEN.search(self.cleaned_data["cite_key"]):
            raise forms.ValidationError(f"BibTeX allows no “{forbidden[0]}” in a key.")
        return str(self.cleaned_data["cite_key"])

    def _identifier(self, name: str, kind: type, other_kind: str) -> str:
        if not self.cleaned_data[name] or name not in self.changed_data:
            return str(self.cleaned_data[name])
        try:
            identifier = read_identifier(self.cleaned_data[name])
        except FinalError as error:
            raise forms.ValidationError(str(error)) from error
        if not isinstance(identifier, kind):
            raise forms.ValidationError(other_kind)
        return identifier.id
