"""Turns a row of an exported file into a model, after checking every value. The file may have been edited."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from django.core.exceptions import ValidationError as InvalidField
from django.db import models
from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict  # pydantic takes no other before Python 3.12

from notes.evidence.results.grid import Grid
from notes.passes.highlights.places import PageBox
from notes.writing.cells.cells import Run
from readings.papers.intake.extraction import printable_throughout
from readings.site.refusals import Refused
from readings.sources.people import Name
from readings.sources.record import web_address

Row = TypeVar("Row", bound=models.Model)
Box = tuple[float, float, float, float]


class _Citing(TypedDict):
    sentence: str
    page: int | None


class _Mention(_Citing):
    boxes: list[Box]


class _Heading(TypedDict):
    title: str
    page: int
    box: Box


class _Corrections(TypedDict, total=False):
    sections: dict[str, dict[Literal["title", "role"], str]]
    headings: list[_Heading]


_SHAPES: dict[str, Any] = {
    **dict.fromkeys(("authors", "categories", "corrected", "dismissed"), list[str]),
    "names": dict[str, list[Name]],
    "bibtex_fields": dict[str, str],
    "corrections": _Corrections,
    "box": Box | None,
    "boxes": list[PageBox],
    "mentions": list[_Citing],
    "exhibit.mentions": list[_Mention],
    "position": dict[Literal["page"], int],
    "ratings": dict[str, Literal["good", "weak", "missing", "not_applicable"]],
    "content": Grid,
    "measures": list[tuple[str, str]],
    "runs": list[Run],
    "sha256": Annotated[str, Field(pattern="^[0-9a-f]{64}$")],
    "extension": Literal["png", "jpeg", "gif", "webp", "svg", "pdf"],
}
_STRUCTURES = {name: TypeAdapter(shape) for name, shape in _SHAPES.items()}


def build(model: type[Row], names: list[str], given: Mapping[str, Any]) -> Row:
    """Sets the fields that are neither the row's ID nor a relation. One that is left out keeps its default."""
    row = model()
    for name in names:
        field = model._meta.get_field(name)
        if name in given and isinstance(field, models.Field) and not (field.is_relation or field.primary_key):
            try:
                setattr(
                    row, name, _checked(field, printable_throughout(given[name]) if name != "body" else given[name])
                )
            except (InvalidField, ValidationError, TypeError) as error:
                what = f"{model._meta.verbose_name}’s “{name}”"
                raise Refused(f"A {what} cannot be {str(given[name])[:60]!r}.") from error
    return row


def _checked(field: "models.Field[Any, Any]", value: Any) -> Any:
    name = f"{field.model._meta.model_name}.{field.name}"
    if isinstance(field, models.JSONField) or field.name in ("sha256", "extension"):
        (_STRUCTURES.get(name) or _STRUCTURES[field.name]).validate_python(value)
        return value
    if isinstance(field, models.URLField):
        if value and (not web_address(value) or len(value) > (field.max_length or 0)):
            raise TypeError
        return value or ""
    if value is None and not field.null:
        raise TypeError
    return field.clean(value, None)
