from django.db import transaction

from notes.passes.checklists.models import Checklist
from notes.passes.method.checklists import RATINGS
from notes.passes.reading.models import Reading
from readings.papers.models import Exhibit, Paper
from readings.site.refusals import Refused


def pick_exhibit(*, reading: Reading, exhibit: Exhibit, picked: bool = True) -> Checklist:
    """Say whether a figure or table bears on the claims."""
    if exhibit.paper_id != reading.paper_id:
        raise Refused("That figure or table belongs to another paper.")
    kind = Checklist.Kind.TABLE if exhibit.kind == Exhibit.Kind.TABLE else Checklist.Kind.PLOT
    return Checklist.objects.update_or_create(
        reading=reading, exhibit=exhibit, defaults={"picked": picked}, create_defaults={"picked": picked, "kind": kind}
    )[0]


@transaction.atomic
def name_exhibit(*, reading: Reading, kind: str, label: str) -> Checklist:
    """Pick a figure or table by its name, for one that extraction missed or a paper with no PDF."""
    return pick_exhibit(reading=reading, exhibit=exhibit_named(paper=reading.paper, kind=kind, label=label))


def exhibit_named(*, paper: Paper, kind: str, label: str) -> Exhibit:
    """The paper's figure or table of that name, made if it has none."""
    if kind not in Exhibit.Kind.values:
        raise Refused("Say whether it is a figure, a table or an algorithm.")
    label = label.strip()
    if label.lower().startswith(f"{kind} "):
        label = label[len(kind) :].strip()
    if not 0 < len(label) <= 40:
        raise Refused("Give its number, such as 2 or A.1, in at most 40 characters.")
    return Exhibit.objects.get_or_create(paper=paper, kind=kind, label=label, defaults={"corrected": ["label"]})[0]


@transaction.atomic
def rate(*, checklist: Checklist, question: str, rating: str) -> None:
    """An empty rating takes it back."""
    if (rating and rating not in RATINGS) or all(asked.key != question for asked in checklist.questions):
        raise Refused(f"“{rating}” is not a rating for “{question}”.")
    checklist.refresh_from_db(fields=["ratings"], from_queryset=Checklist.objects.select_for_update())
    checklist.ratings = {key: value for key, value in (checklist.ratings | {question: rating}).items() if value}
    checklist.save(update_fields=["ratings"])


def set_kind(*, checklist: Checklist, kind: str) -> None:
    """Some results tables are captioned as figures, and the other way round."""
    if kind not in Checklist.Kind.values:
        raise Refused("A checklist is for a results table or for a plot.")
    checklist.kind = kind
    checklist.save(update_fields=["kind"])
