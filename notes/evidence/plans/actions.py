from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import model_to_dict
from django.utils.text import capfirst

from notes.evidence.plans.models import (
    LONGEST_PASTED_OUTPUT,
    Component,
    Experiment,
    Hyperparameter,
    ListItem,
    Reproduction,
    Source,
)
from notes.evidence.plans.queries import Row
from notes.evidence.plans.runs import read_runs
from notes.evidence.plans.values import name_and_value
from notes.evidence.results.cells import find_cell
from notes.evidence.results.queries import tables_of
from notes.passes.highlights.actions import add_highlight, settle
from notes.passes.highlights.models import Highlight, Kind
from notes.passes.highlights.places import Place
from notes.passes.pane.outline import sections_of
from notes.passes.reading.models import Reading
from notes.writing.markup.rendering import storable
from readings.site.refusals import Refused
from readings.sources.record import web_address

MOST_ROWS = 500

Listed = TypeVar("Listed", Hyperparameter, Component, Reproduction)


def add_hyperparameter(*, reading: Reading, **fields: Any) -> Hyperparameter:
    return _append(Hyperparameter(reading=reading, **fields))


@transaction.atomic
def take_hyperparameter(*, reading: Reading, place: Place) -> Hyperparameter:
    """A selection in the PDF becomes a row that links back to it."""
    name, value = name_and_value(place.quote)
    source = Source.APPENDIX if _lies_in_the_appendix(reading, place) else Source.MAIN_TEXT
    quotation = add_highlight(reading=reading, kind=Kind.QUOTE, place=place)
    return add_hyperparameter(reading=reading, name=name[:100], value=value[:300], source=source, place=quotation)


def add_component(*, reading: Reading, **fields: Any) -> Component:
    return _append(Component(reading=reading, **fields))


def add_reproduction(*, reading: Reading, cell: str, numbers: str) -> Reproduction:
    if not (claimed := find_cell(tables_of(reading), cell)):
        raise Refused("Choose the number of the paper that yours stands against.")
    place = {"table": claimed.table, "row": claimed.row.id, "column": claimed.column.id, "label": claimed.label}
    return _append(Reproduction(reading=reading, numbers=numbers, **place))


def open_experiment(*, claim: Highlight) -> None:
    Experiment.objects.get_or_create(claim=claim, defaults={"reading_id": claim.reading_id})


@transaction.atomic
def change(*, row: Row, **values: Any) -> None:
    """Saves these fields alone, so that an older page undoes nothing else."""
    for name, value in values.items():
        setattr(row, name, value)
    _check(row)
    row.save(update_fields=list(values))
    if isinstance(row, Experiment) and "outcome" in values:
        settle(highlight=row.claim, settled=bool(row.outcome))


def _append(row: Listed) -> Listed:
    """A row that repeats the last one was sent twice."""
    _check(row)
    others = type(row).objects.filter(reading=row.reading)
    last = others.last()
    if last and _contents(last) == _contents(row):
        return last
    if others.filter(removed=False).count() >= MOST_ROWS:
        raise Refused(f"A list in a plan holds up to {MOST_ROWS} rows.")
    row.position = last.position + 1 if last else 1
    row.save()
    return row


def _contents(row: ListItem) -> dict[str, Any]:
    return model_to_dict(row, exclude=["id", "position"])


def _check(row: ListItem | Experiment) -> None:
    for name, value in vars(row).items():
        if isinstance(value, str):
            setattr(row, name, storable(value))
    if isinstance(row, Reproduction):
        read_runs(row.numbers[:2000])
    if isinstance(row, Experiment):
        if row.repository_url and not web_address(row.repository_url):
            raise Refused("Give the repository’s whole address, starting with https://.")
        if len(row.pasted_output) > LONGEST_PASTED_OUTPUT:
            raise Refused(f"Pasted output holds up to {LONGEST_PASTED_OUTPUT:,} characters.")
    try:
        row.clean_fields(exclude=["reading", "claim", "place", "table"])
    except ValidationError as error:
        name, problems = next(iter(error.message_dict.items()))
        raise Refused(f"{capfirst(name.replace('_', ' '))}: {problems[0]}") from error


def _lies_in_the_appendix(reading: Reading, place: Place) -> bool:
    if not (reading.paper.file and place.boxes):
        return False
    at = (place.boxes[0].page, place.boxes[0].box[1])
    begun = [section for section in sections_of(reading.paper.file) if (section.page, section.y) <= at]
    return bool(begun) and begun[-1].role == "appendix"
