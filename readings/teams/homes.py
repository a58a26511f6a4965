"""The library that is home to the object in an address, whichever room it is of.

A parameter is named after its model, as in meeting_id, and the model's foreign keys lead to a Library.
"""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from uuid import UUID

from django.apps import apps
from django.db.models import ForeignKey, Model, Subquery, UUIDField

from readings.teams.models import Library

MODEL_OF = {"note": "scope", "trashed_note": "scope", "file": "paperfile", "table": "resultstable"}
# Library-wide pages that may be about an object, as /compare/?paper=ID is.
QUERY_PARAMETERS = {"paper": "paper_id", "from": "scope_id"}


def home_of(parameters: Mapping[str, object]) -> Subquery | None:
    """The ID of the library of the first object among a route's parameters, as a part of another query."""
    for parameter, value in parameters.items():
        if way := _way_home(parameter):
            model, lookup = way
            return Subquery(model._base_manager.filter(pk=value).order_by().values(lookup), output_field=UUIDField())
    return None


def objects_in(query: Mapping[str, object]) -> dict[str, UUID]:
    found = {}
    for name, parameter in QUERY_PARAMETERS.items():
        with suppress(ValueError):
            found[parameter] = UUID(str(query.get(name)))
    return found


@cache
def _way_home(parameter: str) -> tuple[type[Model], str] | None:
    if not parameter.endswith("_id"):
        return None
    name = parameter.removesuffix("_id")
    for model in apps.get_models():
        if model._meta.model_name == MODEL_OF.get(name, name) and (lookup := _shortest_lookup(model)):
            return model, lookup
    return None


def _shortest_lookup(start: type[Model]) -> str | None:
    waiting = deque([(start, "")])
    while waiting:
        model, path = waiting.popleft()
        if model is Library:
            return f"{path}pk"
        keys = [field for field in model._meta.fields if isinstance(field, ForeignKey) and not field.null]
        waiting.extend((key.remote_field.model, f"{path}{key.name}__") for key in keys)
    return None
