from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, Q

from notes.following import scores
from notes.following.models import WISHES, Pick, Relation, Tick, Trail
from notes.passes.actions import reopen
from notes.passes.models import Reading, Stage
from readings.citations.models import Work
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.teams.models import User

# The pass that a reading waits in.
WAITING_PASS = 2


@transaction.atomic
def set_known(*, reader: User, work: Work, known: bool) -> None:
    Tick.objects.update_or_create(reader=reader, work=work, defaults={"known": known})
    scores.recompute(work.library_id, [work.pk])
    if known:
        end_waits(reader_id=reader.pk, about=Q(picks__work=work))


@transaction.atomic
def set_dismissed(*, reader: User, work: Work, dismissed: bool) -> None:
    Tick.objects.update_or_create(reader=reader, work=work, defaults={"dismissed": dismissed})
    scores.recompute(work.library_id, [work.pk])


@transaction.atomic
def set_picked(*, reading: Reading, prompt: str, work: Work, picked: bool) -> None:
    if prompt not in Pick.Prompt.values:
        raise Refused(f"References are picked for {', '.join(Pick.Prompt.values)}; not for “{prompt}”.")
    if not picked:
        reading.picks.filter(prompt=prompt, work=work).delete()
    elif work.references.filter(paper_id=reading.paper_id).exists():
        Pick.objects.get_or_create(reading=reading, prompt=prompt, work=work)
    else:
        raise Refused("That work is no longer among this paper’s references.")
    if prompt in WISHES:
        if picked:
            Tick.objects.filter(reader_id=reading.reader_id, work=work).update(dismissed=False)
        scores.recompute(work.library_id, [work.pk])
    if prompt == Pick.Prompt.BACKGROUND and not picked:
        end_waits(reader_id=reading.reader_id, about=Q(pk=reading.pk))


@transaction.atomic
def end_waits(*, reader_id: int, about: Q) -> None:
    """Bring back those waiting readings whose background has all had a first pass, or was ticked or put away."""
    waiting = Reading.objects.filter(
        about, reader_id=reader_id, stage=Stage.WAITING, listed=True, picks__prompt=Pick.Prompt.BACKGROUND
    )
    settled = Reading.objects.filter(Q(passes_done__gt=0) | Q(stage=Stage.DONE), reader_id=reader_id, active=True)
    for reading in waiting.distinct():
        background = set(reading.picks.filter(prompt=Pick.Prompt.BACKGROUND).values_list("work_id", flat=True))
        read = settled.filter(paper__work__in=background).values_list("paper__work", flat=True)
        known = Tick.objects.filter(reader_id=reader_id, known=True, work__in=background).values_list("work", flat=True)
        if background <= {*read, *known}:
            reopen(reading=reading, number=WAITING_PASS)


@transaction.atomic
def relate(*, reading: Reading, kind: str, target: Paper) -> None:
    if kind not in Relation.Kind.values:
        raise Refused(f"A paper {', '.join(Relation.Kind.labels[:-1])} or {Relation.Kind.labels[-1]} another.")
    if target.pk == reading.paper_id or target.library_id != reading.library_id:
        raise Refused("Choose another paper of the same library.")
    Relation.objects.get_or_create(reading=reading, kind=kind, target=target)


def move_picks(picks: Iterable[Pick], work_id: int) -> None:
    for pick in picks:
        if Pick.objects.filter(reading_id=pick.reading_id, prompt=pick.prompt, work_id=work_id).exists():
            pick.delete()
        else:
            Pick.objects.filter(pk=pick.pk).update(work_id=work_id)


@transaction.atomic
def merge_works(*, kept: Work, merged: Work) -> None:
    move_picks(merged.picks.all(), kept.pk)
    for tick in merged.ticks.all():
        ours, _ = Tick.objects.get_or_create(work=kept, reader_id=tick.reader_id)
        ours.known = tick.known if ours.known is None else ours.known or tick.known
        ours.dismissed |= tick.dismissed
        ours.save()
    scores.recompute(kept.library_id, [kept.pk])


@transaction.atomic
def merge_papers(*, kept: Paper, merged: Paper) -> None:
    Trail.objects.filter(source=merged).update(source=kept)
    for relation in Relation.objects.filter(target=merged):
        Relation.objects.get_or_create(reading_id=relation.reading_id, kind=relation.kind, target=kept)
        relation.delete()
    Relation.objects.filter(target=kept, reading__paper=F("target")).delete()
    scores.follow_readings([kept.pk])
    wished = Pick.objects.filter(reading__paper=kept, prompt__in=WISHES)
    scores.recompute(kept.library_id, set(wished.values_list("work_id", flat=True)))
