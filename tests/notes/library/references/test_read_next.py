from random import Random

from django.urls import reverse

from notes.library.references import actions, scores
from notes.library.references.models import Score
from notes.library.references.queries import read_next
from notes.passes.method.stages import Drop
from notes.passes.reading.actions import decide, set_reading_trashed
from notes.passes.reading.models import Reading
from notes.passes.reading.moves import make_move
from readings.citations.actions import undo_match
from readings.citations.models import Reference, Work
from readings.papers.actions import set_trashed
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper
from tests.support.citing import cite
from tests.support.making import make_paper, make_reading


def suggested(viewer):
    return {each.work.name: each.reason for each in read_next(viewer, slice(20))}


def read(user, title, *cited, passes=0):
    paper = make_paper(user, title)
    reading = make_reading(user, paper)
    cite(paper, *cited)
    if passes:
        decide(reading=reading, number=passes, decision="enough")
    return reading


def test_works_rank_by_depth_of_reading_and_by_marks(owner, viewer):
    skimmed = read(owner, "Skimmed", "Twice", "Marked", passes=1)
    read(owner, "Queued", "Twice", "Faint")
    read(owner, "Studied", "Deep", passes=2)
    make_move(read(owner, "Dropped", "Never"), Drop())
    actions.set_picked(reading=skimmed, prompt="background", work=Work.objects.get(title="Marked"), picked=True)
    assert list(suggested(viewer).items()) == [
        ("Marked", "cited by 1 paper that you read; you marked it in “Skimmed”"),
        ("Deep", "cited by 1 paper that you read"),
        ("Twice", "cited by 1 paper that you read and 1 on your list"),
        ("Faint", "cited by 1 paper on your list"),
    ]


def test_what_is_known_dismissed_or_on_my_list_is_left_out(owner, viewer, as_owner):
    read(owner, "Mine", "Known", "Dismissed", "Added", "A Survey of Gates")
    work = dict(Work.objects.values_list("title", "pk"))
    as_owner.post(reverse("references:tick"), {"work": work["Known"], "known": "on"})
    as_owner.post(reverse("references:dismiss"), {"work": work["Dismissed"]})
    as_owner.post(reverse("references:follow"), {"work": work["Added"]})
    assert list(suggested(viewer)) == ["A Survey of Gates"]
    assert 'chip accent">Survey' in as_owner.get("/").text
    as_owner.post(reverse("references:dismiss"), {"work": work["Dismissed"], "undo": ""})
    assert "Dismissed" in suggested(viewer)


def test_a_teammates_reading_suggests_nothing_to_me(teammate, viewer):
    read(teammate, "Theirs", "Cited by Them", passes=2)
    assert suggested(viewer) == {}


def test_suggestions_cost_the_dashboard_no_query_each(owner, as_owner, count_queries):
    reading = read(owner, "Mine", "One")
    few = count_queries(as_owner, "/")
    cite(reading.paper, "One", "Two", "Three", "Four")
    assert count_queries(as_owner, "/") == few


def test_scores_kept_by_differences_equal_those_made_from_nothing(owner, teammate, library):
    random = Random(4)
    titles = [f"Study {number}" for number in range(14)]

    def stored():
        rows = Score.objects.values_list("reader", "work", "points", "citing", "citing_read", "ticked_off", "lends")
        return {row for row in rows if any(row[2:6]) or row[6] is not None}

    for step in range(110):
        papers = list(Paper.objects.filter(merged_into=None).order_by("title"))
        readings = list(Reading.objects.order_by("queued_at"))
        references = list(Reference.objects.order_by("pk"))
        user, action = random.choice([owner, teammate]), random.randrange(9)
        if step < 4 or (action == 0 and step % 2):
            paper = make_paper(user, titles[step % len(titles)])
            cite(paper, *random.sample(titles, 4))
            make_reading(user, paper)
        elif action == 1:
            cite(random.choice(papers), *random.choices(titles, k=4))
        elif action == 2:
            decide(reading=random.choice(readings), number=random.choice([1, 2]), decision="enough")
        elif action == 3:
            set_trashed(paper=(paper := random.choice(papers)), trashed=not paper.trashed_at)
        elif action == 4:
            set_reading_trashed(reading=(one := random.choice(readings)), trashed=not one.scope.trashed_at)
        elif action == 5:
            reference = random.choice(references)
            reading = make_reading(user, reference.paper)
            actions.set_picked(reading=reading, prompt="background", work=reference.work, picked=True)
        elif action == 6:
            undo_match(reference=random.choice(references))
        elif action == 7:
            actions.set_known(reader=user, work=random.choice(references).work, known=True)
        elif action == 8 and step % 3 == 0 and len(papers) > 3:
            kept, merged = random.sample(papers, 2)
            merge_papers(kept=kept, merged=merged)
    kept_up = stored()
    scores.rebuild(library.pk)
    assert kept_up == stored()
    assert len(kept_up) > 10
    for work in Work.objects.all():
        assert work.cited == work.references.filter(paper__trashed_at=None).values("paper").distinct().count()
