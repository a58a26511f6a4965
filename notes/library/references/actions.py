from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import F, Q

from notes.library.references import scores
from notes.library.references.models import WISHES, Pick, Relation, Tick, Trail
from notes.passes.reading.actions import end_wait
from notes.passes.reading.models import Move, Reading, Stage
from readings.citations.merging import works_around
from readings.citations.models import Work
from readings.papers.merging.merge import move_rows
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.teams.models import User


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
def end_waits(*, reader_id: int, about: Q, cause: Move | None = None) -> None:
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
            end_wait(reading=reading, cause=cause)


@transaction.atomic
def relate(*, reading: Reading, kind: str, target: Paper) -> None:
    if kind not in Relation.Kind.values:
        raise Refused(f"A paper {', '.join(Relation.Kind.labels[:-1])} or {Relation.Kind.labels[-1]} another.")
    if target.pk == reading.paper_id or target.library_id != reading.library_id:
        raise Refused("Choose another paper of the same library.")
    Relation.objects.get_or_create(reading=reading, kind=kind, target=target)


@transaction.atomic
def merge_works(*, kept: Work, merged: Work) -> None:
    move_rows(merged.picks.all(), work=kept)
    for tick in merged.ticks.all():
        if ours := kept.ticks.filter(reader_id=tick.reader_id).first():
            ours.known = tick.known if ours.known is None else ours.known or tick.known
            ours.dismissed |= tick.dismissed
            ours.save()
    move_rows(merged.ticks.all(), work=kept)
    scores.recompute(kept.library_id, [kept.pk])


@transaction.atomic
def merge_papers(*, kept: Paper, merged: Paper) -> None:
    Trail.objects.filter(source=merged).update(source=kept)
    move_rows(Relation.objects.filter(target=merged), target=kept)
    Relation.objects.filter(target=kept, reading__paper=F("target")).delete()
    score_again([kept], works_around([merged]))


def score_again(papers: Sequence[Paper], work_ids: Iterable[int]) -> None:
    """After readings have moved between these papers."""
    scores.follow_readings([paper.pk for paper in papers])
    wished = Pick.objects.filter(reading__paper__in=papers, prompt__in=WISHES).values_list("work_id", flat=True)
    scores.recompute(papers[0].library_id, {*wished, *work_ids})
