"""What an action did to rows of any room, in a form that can be stored and taken back.

Rows are compared before and after, so a room needs no undo code of its own. Only changes and deletions are seen: an
action that is recorded moves rows, and does not copy them. A model that says `derived = True` is left out.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypedDict

from django.apps import apps
from django.db import IntegrityError, models, transaction

from readings.papers.models import Paper

BATCH = 500

Table = type[models.Model]
# A row's columns, as JSON holds them.
Image = dict[str, Any]


class Change(TypedDict):
    """`after` is None for a row that was deleted. That and a paper have all columns; others, those that changed."""

    model: str
    pk: Any
    before: Image
    after: Image | None


_watched: ContextVar[defaultdict[Table, dict[Any, Image]] | None] = ContextVar("watched", default=None)


@contextmanager
def recording(keep: Callable[[list[Change]], object]) -> Iterator[None]:
    """Gives `keep` what the block did to the rows that it watched. Within another recording, it is part of that."""
    if _watched.get() is not None:
        yield
        return
    watched: defaultdict[Table, dict[Any, Image]] = defaultdict(dict)
    token = _watched.set(watched)
    try:
        yield
    finally:
        _watched.reset(token)
    keep([change for model, images in watched.items() for change in _changes(model, images)])


def watch(*rows: models.Model) -> None:
    """Call it before changing these rows, or any that point at them."""
    if (watched := _watched.get()) is None:
        return
    for row in rows:
        for found in (type(row)._base_manager.filter(pk=row.pk), *(each for each, _ in rows_pointing_at(row))):
            if not is_derived(found.model):
                watched[found.model] = _images(found) | watched[found.model]


def is_derived(model: Table) -> bool:
    return getattr(model, "derived", False)


def rows_pointing_at(row: models.Model) -> Iterator[tuple[models.QuerySet[models.Model], str]]:
    """The rows of any room that point at this one, with the name of their field."""
    for field in pointers_to(type(row)):
        yield field.model._base_manager.filter(**{field.name: row}), field.name


def pointers_to(model: Table) -> list["models.ForeignKey[Any, Any]"]:
    relations = model._meta.get_fields(include_hidden=True)
    return [relation.field for relation in relations if isinstance(relation, models.ManyToOneRel)]


def image_of(row: models.Model) -> Image:
    [image] = _images(type(row)._base_manager.filter(pk=row.pk)).values()
    return image


def values_of(model: Table, image: Image) -> dict[str, Any]:
    """Columns that a migration has taken away since are left out."""
    fields = (field for field in model._meta.concrete_fields if field.attname in image)
    return {field.attname: field.to_python(image[field.attname]) for field in fields}


def revert(changes: Iterable[Change]) -> None:
    """Deleted rows come back, and changed columns get their old values unless they were changed again since."""
    tables = {model._meta.label: model for model in apps.get_models(include_auto_created=True)}
    by_model = defaultdict(list)
    for change in changes:
        if change["model"] in tables:
            by_model[tables[change["model"]]].append(change)
    steps = [step for model, its in by_model.items() for step in _steps(model, its)]
    left = _take_in_any_order(steps)
    # What cannot go back whole goes back as far as it can.
    _take_in_any_order(
        [
            (model, [pk], {name: value})
            for model, pks, values in left
            for pk in pks or ()
            for name, value in values.items()
        ]
    )


# The rows to update, or None to insert one; and the values.
_Step = tuple[Table, list[Any] | None, dict[str, Any]]


def _steps(model: Table, changes: list[Change]) -> Iterator[_Step]:
    present = _present(model, [change["pk"] for change in changes])
    pointers = {field.attname for field in model._meta.concrete_fields if field.is_relation}
    alike = defaultdict(list)
    for change in changes:
        before, after, now = change["before"], change["after"], present.get(change["pk"])
        if after is None:
            if now is None:
                yield model, None, values_of(model, before)
        elif now is not None:
            changed = {name for name in after.keys() & now.keys() if before[name] != after[name]}
            back = {name for name in changed if now[name] == after[name]}
            if (changed - back) & pointers:
                back &= pointers  # Its other columns go with where a reader has pointed it since.
            if back:
                alike[json.dumps({name: before[name] for name in sorted(back)})].append(change["pk"])
    for image, pks in alike.items():
        for start in range(0, len(pks), BATCH):
            yield model, pks[start : start + BATCH], values_of(model, json.loads(image))


def _take_in_any_order(steps: list[_Step]) -> list[_Step]:
    """A step may need a row that another brings back, or a place that another frees. Returns those that never fit."""
    while len(left := [step for step in steps if not _take(*step)]) < len(steps):
        steps = left
    return left


def _take(model: Table, pks: list[Any] | None, values: dict[str, Any]) -> bool:
    # The database would check these only when the transaction ends.
    for field in model._meta.concrete_fields:
        target = values.get(field.attname)
        if isinstance(field, models.ForeignKey) and target and not _present(field.target_field.model, [target]):
            return False
    try:
        with transaction.atomic():
            if pks is None:
                model._base_manager.bulk_create([model(**values)])
            else:
                model._base_manager.filter(pk__in=pks).update(**values)
    except IntegrityError:
        return False
    return True


def _changes(model: Table, images: dict[Any, Image]) -> Iterator[Change]:
    present = _present(model, list(images))
    for pk, before in images.items():
        after = present.get(pk)
        if after is not None and model is not Paper:
            after = {name: value for name, value in after.items() if value != before[name]}
            before = {name: before[name] for name in after}
        if before:
            yield Change(model=model._meta.label, pk=pk, before=before, after=after)


def _present(model: Table, pks: list[Any]) -> dict[Any, Image]:
    batches = (model._base_manager.filter(pk__in=pks[start : start + BATCH]) for start in range(0, len(pks), BATCH))
    return {pk: image for batch in batches for pk, image in _images(batch).items()}


def _images(rows: models.QuerySet[models.Model]) -> dict[Any, Image]:
    images = json.loads(json.dumps(list(rows.order_by().values()), default=str))
    return {image[rows.model._meta.pk.attname]: image for image in images}
