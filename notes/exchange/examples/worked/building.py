"""Makes the worked example from the files beside this one, through the same actions that a reader's clicks call."""

import tomllib
from pathlib import Path
from typing import Any

from django.db import transaction

from notes.evidence.plans import actions as plans
from notes.evidence.results.actions import edit_table, paste_table
from notes.evidence.summaries import actions as summaries
from notes.passes.checklists import actions as checklists
from notes.passes.highlights import actions as highlights
from notes.passes.highlights.models import Kind
from notes.passes.highlights.places import Place
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading import actions as passes
from notes.passes.reading.models import Reading
from notes.passes.reading.queries import my_reading_of, visible_readings
from notes.passes.reading.worksheet import Worksheet
from notes.writing.cells.actions import save_output
from notes.writing.cells.cells import python_blocks
from notes.writing.cells.outputs import Output
from notes.writing.texts.actions import save_text
from notes.writing.texts.models import Text
from readings.papers.actions import set_trashed
from readings.papers.intake.new_papers import add_records
from readings.papers.models import Exhibit
from readings.sources.record import Record
from readings.teams.access import Viewer
from readings.teams.sharing import set_shared

FOLDER = Path(__file__).parent
DECISIONS = ("go_on", "go_on", "rebuilt")

Part = dict[str, Any]


@transaction.atomic
def add_example(*, viewer: Viewer) -> Reading:
    """A reader who has the paper already keeps working on their own reading, with the example beside it."""
    mine = visible_readings(viewer).filter(reader=viewer.user, library=viewer.library)
    if existing := mine.filter(is_example=True, paper__trashed_at=None).first():
        return existing
    notes, plan = (tomllib.loads(_read(name)) for name in ("reading.toml", "plan.toml"))
    [added] = add_records(viewer=viewer, records=[Record(**notes["paper"])])
    own = my_reading_of(viewer, added.paper)
    mine.filter(paper=added.paper).update(active=False, listed=False)
    reading = passes.start_reading(viewer=viewer, paper=added.paper, goal="build")
    reading.is_example = True
    reading.save(update_fields=["is_example"])
    set_shared(scope=reading.scope, shared=False, viewer=viewer)
    _answer(reading, notes)
    _weigh_evidence(reading, notes)
    _plan(reading, plan)
    worksheet = Worksheet(viewer, reading)
    summaries.paste_summary(worksheet=worksheet, pasted=_read("summary.md"))
    summaries.set_use(reading=reading, code_url="")  # Its text names the code.
    summaries.finish_summary(worksheet=worksheet)
    for number, (decision, minutes) in enumerate(zip(DECISIONS, notes["minutes"], strict=True), 1):
        passes.decide(reading=reading, number=number, decision=decision)
        reading.passes.filter(number=number).update(seconds=60 * minutes)
    if own:
        passes.make_active(reading=own)
    return reading


@transaction.atomic
def remove_example(*, reading: Reading) -> None:
    """The paper goes too, unless someone has a reading of their own."""
    passes.set_reading_trashed(reading=reading, trashed=True)
    if not reading.paper.readings.filter(is_example=False).exists():
        set_trashed(paper=reading.paper, trashed=True)


def _answer(reading: Reading, notes: Part) -> None:
    for prompt, choice in notes["choices"].items():
        passes.choose(reading=reading, prompt=prompt, choice=choice)
    for prompt, body in notes["answers"].items():
        _write(reading, PROMPTS[prompt].slot, body)
    passes.set_key_exhibit(reading=reading, exhibit=_exhibit(reading, notes["key_exhibit"]))


def _weigh_evidence(reading: Reading, notes: Part) -> None:
    for given in notes["checklists"]:
        exhibit = _exhibit(reading, given["exhibit"])
        table = paste_table(reading=reading, text=given["results"], exhibit=exhibit)
        edit_table(table=table, patch={"confirmed": True})
        checklist = checklists.pick_exhibit(reading=reading, exhibit=exhibit)
        for question in checklist.questions:
            rating, words = given[question.key]
            checklists.rate(checklist=checklist, question=question.key, rating=rating)
            _write(reading, checklist.slot(question.key), words)
    for given in notes["highlights"]:
        highlight = highlights.add_highlight(reading=reading, kind=given["kind"], place=_place(given))
        if "support" in given:
            highlights.set_support(highlight=highlight, exhibit=_exhibit(reading, given["support"]))
        if highlight.is_claim:
            highlights.set_stance(highlight=highlight, stance=given["stance"])
            highlights.set_to_check(highlight=highlight, to_check=given.get("to_check", False))
        _write(reading, highlight.slot, given["comment"])


def _plan(reading: Reading, plan: Part) -> None:
    for key, body in plan["steps"].items():
        _write(reading, f"plan.{key}", body)
    for given in plan["hyperparameters"]:
        place = "quote" in given and highlights.add_highlight(reading=reading, kind=Kind.QUOTE, place=_place(given))
        fields = {name: given[name] for name in ("name", "value", "source") if name in given}
        plans.add_hyperparameter(reading=reading, place=place or None, **fields)
    for given in plan["components"]:
        plans.add_component(reading=reading, **given)
    experiment = reading.experiments.get()
    text = _write(reading, experiment.slot, plan["experiment"]["text"])
    outputs = zip(python_blocks(text.body), plan["experiment"]["printed"], strict=True)
    for index, (block, printed) in enumerate(outputs):
        output = Output.model_validate({"pieces": [{"kind": "stdout", "text": printed}]})
        save_output(text=text, index=index, code=block.code, output=output)
    plans.change(row=experiment, outcome=plan["experiment"]["outcome"])


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _write(reading: Reading, slot: str, body: str) -> Text:
    return save_text(scope=reading.scope, slot=slot, body=body, by=reading.reader).text


def _exhibit(reading: Reading, name: list[str]) -> Exhibit:
    return checklists.exhibit_named(paper=reading.paper, kind=name[0], label=name[1])


def _place(given: Part) -> Place:
    return Place(quote=given["quote"], page=given["page"])
