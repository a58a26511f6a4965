from typing import Annotated, Any

from django import forms
from pydantic import StringConstraints, TypeAdapter, ValidationError

from notes.evidence.critique.memory import format_bytes, read_size
from notes.evidence.summaries.models import Summary
from notes.writing.texts.models import LONGEST_SLOT
from readings.site.refusals import Refused

LARGEST_SIZE = 1000 * 2**50
_Slot = Annotated[str, StringConstraints(max_length=LONGEST_SLOT, pattern=r"^[\w.-]+$")]
_Markdown = Annotated[str, StringConstraints(pattern=r"^[^\x00]+$")]
_PASSAGES = TypeAdapter(dict[_Slot, _Markdown])
SHAPE = ("heads", "batch", "layers", "bytes_each")


def read_passages(field: str) -> dict[str, str]:
    """The passages that a page showed, as it posts them back."""
    try:
        return _PASSAGES.validate_json(field)
    except ValidationError as error:
        raise Refused("That did not arrive whole. Reload the page and try again.") from error


class SizeField(forms.Field):
    """An amount of memory, typed with its unit and kept in bytes."""

    def prepare_value(self, value: Any) -> Any:
        return format_bytes(value).replace(",", "") if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if not (value or "").strip():
            return None
        try:
            size = read_size(value)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        if size > LARGEST_SIZE:
            raise forms.ValidationError(f"A size can be {format_bytes(LARGEST_SIZE)} at most.")
        return size


class UseForm(forms.ModelForm):  # type: ignore[type-arg]
    """The fields of "What you can use today"."""

    code_url = forms.URLField(label="Link to the code", max_length=500, required=False, assume_scheme="https")
    bytes_needed = SizeField(
        label="Memory that it needs", required=False, widget=forms.TextInput({"placeholder": "8 × 16 GB"})
    )
    bytes_available = SizeField(
        label="Memory that I have", required=False, widget=forms.TextInput({"placeholder": "24 GB"})
    )

    class Meta:
        model = Summary
        fields = ("code_url", "no_code", "bytes_needed", "bytes_available", "tokens", *SHAPE)
        labels = {"tokens": "Tokens", "batch": "Batch size", "bytes_each": "Bytes each"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)  # type: ignore[misc]
        for name in SHAPE:
            self.fields[name].required = False

    @property
    def shape(self) -> list[forms.BoundField]:
        return [self[name] for name in ("tokens", *SHAPE)]

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        cleaned |= {name: getattr(self.instance, name) for name in SHAPE if cleaned.get(name, 1) is None}
        if cleaned.get("code_url") and cleaned.get("no_code"):
            self.add_error("no_code", "Either remove the link or untick “There is no code”.")
        return cleaned
