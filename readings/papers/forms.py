from collections.abc import Sequence
from typing import Any

from django import forms

from readings.papers import cite_keys
from readings.papers.models import Paper
from readings.papers.tags import parse_tags
from readings.site.refusals import Refused
from readings.sources.bibtex_fields import FURTHER
from readings.sources.errors import FinalError
from readings.sources.identifiers import ArxivId, Doi, read_identifier
from readings.sources.people import Name, all_names, credited, read_name, typed_name, whole_names
from readings.sources.record import one_line, web_address

KINDS = {
    "misc": "Preprint, or other",
    "article": "Journal article",
    "inproceedings": "Conference paper",
    "book": "Book",
    "incollection": "Chapter",
    "phdthesis": "Thesis",
    "mastersthesis": "Master’s thesis",
    "techreport": "Report",
}
ROLES = {"authors": "author", "editors": "editor"}
# The others follow from the fields of the form.
EDITABLE = (FURTHER | {"eventtitle", "institution"}) - {"year", "eprint", "eprintclass", "eprinttype"}


class LineField(forms.CharField):
    def __init__(self, label: str, max_length: int, **options: Any) -> None:
        super().__init__(label=label, max_length=max_length, **{"required": False} | options)

    def to_python(self, value: Any) -> str:
        return one_line(value or "")


class AddressField(LineField):
    def validate(self, value: str) -> None:
        if value and not web_address(value):
            raise forms.ValidationError("Give a whole address, starting with https://.")


class PeopleField(forms.CharField):
    def __init__(self, *, rows: int, **options: Any) -> None:
        super().__init__(required=False, max_length=200_000, widget=forms.Textarea({"rows": rows}), **options)


class DetailsForm(forms.Form):
    title = LineField("Title", 2000)
    authors = PeopleField(
        rows=4, help_text="One to a line, as in “Van Gool, Luc”. Put a group in {braces}. The last line may be “et al.”"
    )
    year = forms.IntegerField(required=False, min_value=1, max_value=9999)
    venue = LineField("Journal or conference", 2000)
    tags = LineField("Tags", 10_000, help_text="With commas between them.")
    abstract = forms.CharField(required=False, max_length=50_000, widget=forms.Textarea({"rows": 6}))
    arxiv_id = LineField("arXiv ID", 300)
    doi = LineField("DOI", 500)
    code_url = AddressField("Link to the code", 500)
    reviews_url = AddressField("Link to public peer reviews", 500)
    cite_key = LineField("Cite key", 200, help_text="The old key stays among the other keys.")
    other_keys = LineField("Other keys", 10_000, help_text="The BibTeX export has the paper under each of them too.")
    editors = PeopleField(rows=2)
    kind = forms.ChoiceField(required=False)
    volume = LineField("Volume", 200)
    issue = LineField("Issue", 200)
    pages = LineField("Pages", 200)
    publisher = LineField("Publisher", 2000)
    url = AddressField("Web page", 2000)
    further = forms.CharField(
        label="Further BibTeX fields",
        required=False,
        max_length=50_000,
        help_text="One to a line, as in “edition = 2”.",
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, data: Any = None, *, paper: Paper) -> None:
        self.paper, self.names = paper, all_names(paper.names, paper.authors)
        initial = {name: getattr(paper, name, None) for name in self.base_fields} | {
            "tags": ", ".join(paper.tags.order_by("name").values_list("name", flat=True)),
            "further": "\n".join(f"{name} = {tex}" for name, tex in paper.bibtex_fields.items() if name in EDITABLE),
            **{name: "\n".join(map(typed_name, self.names.get(role, ()))) for name, role in ROLES.items()},
        }
        super().__init__(data, initial=initial, label_suffix="")
        self.fields["kind"].choices = KINDS | {paper.kind: KINDS.get(paper.kind, paper.kind)}  # type: ignore[attr-defined]
        for field in self.fields.values():
            # A lookup or a teammate may change the paper while the form is open: only what was typed here is saved.
            field.show_hidden_initial = True

    @property
    def changes(self) -> dict[str, Any]:
        changes = {name: self.cleaned_data[name] for name in self.changed_data if name != "tags"}
        if "further" in changes:
            others = {name: tex for name, tex in self.paper.bibtex_fields.items() if name not in EDITABLE}
            changes["bibtex_fields"] = others | changes.pop("further")
        typed = {role: changes.pop(name) for name, role in ROLES.items() if name in changes}
        if people := {role: typed_people(lines, self.names.get(role, ())) for role, lines in typed.items()}:
            names = {**self.names, **people}
            changes |= {"authors": whole_names(credited(names)), "names": names}
        return changes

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

    def clean_further(self) -> dict[str, str]:
        fields = {}
        for line in filter(None, map(one_line, self.cleaned_data["further"].splitlines())):
            name, equals, tex = (part.strip() for part in line.partition("="))
            if not equals or name.lower() not in EDITABLE:
                raise forms.ValidationError(f"“{line[:60]}” does not begin with a further field of BibTeX’s and a “=”.")
            fields[name.lower()] = tex
        return fields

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
        return _key(self.cleaned_data["cite_key"])

    def clean_other_keys(self) -> str:
        return " ".join(map(_key, self.cleaned_data["other_keys"].replace(",", " ").split()))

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


def typed_people(typed: str, before: Sequence[Name] = ()) -> list[Name]:
    """One to a line, or with semicolons between them. A line that was not touched keeps all its parts."""
    known = {typed_name(name): name for name in before}
    lines = [one_line(line) for line in typed.splitlines()]
    parts = (part for line in lines for part in ([line] if line in known else map(str.strip, line.split(";"))))
    return [known.get(part) or read_name(part) for part in parts if part.strip(", {}")]


def _key(key: str) -> str:
    if forbidden := cite_keys.FORBIDDEN.search(key):
        raise forms.ValidationError(f"BibTeX allows no “{forbidden[0]}” in a key.")
    if len(key) > 200:
        raise forms.ValidationError("A key has at most 200 characters.")
    return key
