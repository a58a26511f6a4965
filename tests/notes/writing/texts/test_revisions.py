from datetime import timedelta
from itertools import count
from random import Random

import pytest
from django.db.models import F

from notes.writing.free_notes.actions import create_note
from notes.writing.texts.actions import Typing, save_text
from notes.writing.texts.models import NOTE_BODY, Revision
from notes.writing.texts.revisions import FOLD_WITHIN, SLIP_WITHIN
from tests.support.making import write

SENTENCE = "The baseline was tuned on half as many runs as their own method."


@pytest.fixture
def note(viewer):
    return create_note(viewer=viewer, title="Minutes", team=True)


@pytest.fixture
def type_in(note, owner):
    def save(*bodies, by=owner):
        for body in bodies:
            save_text(scope=note, slot=NOTE_BODY, body=body, by=by, typing=Typing())

    return save


def history():
    return list(Revision.objects.order_by("saved_at").values_list("body", flat=True))


def wait(time):
    Revision.objects.update(started_at=F("started_at") - time, saved_at=F("saved_at") - time)


@pytest.mark.parametrize(
    "bodies", [["One", "One rnu", "One run"], ["One rnu", "One r", "One run"], ["One jog", "One", "One run"]]
)
def test_typing_and_its_slips_fold_into_one_revision_for_a_few_minutes(type_in, bodies):
    type_in(*bodies)
    assert history() == ["One run"]
    wait(FOLD_WITHIN)
    type_in("One run only")
    assert history() == ["One run", "One run only"]


def test_a_word_that_has_stood_is_no_slip(type_in):
    type_in("It reaches 27.3")
    wait(SLIP_WITHIN)
    type_in("It reaches 28.4")
    assert history() == ["It reaches 27.3", "It reaches 28.4"]


def test_typing_never_folds_into_what_was_not_typed(type_in, note):
    write(note, NOTE_BODY, "Importde")
    type_in("Imported", "Imported.")
    assert history() == ["Importde", "Imported."]


@pytest.mark.parametrize("step", [1, 15, len(SENTENCE)])
@pytest.mark.parametrize("from_the_end", [True, False])
def test_a_sentence_deleted_bit_by_bit_is_whole_in_one_revision(type_in, step, from_the_end):
    left = range(len(SENTENCE), 0, -step)
    type_in(*(f"Before.\n\n{SENTENCE[:n] if from_the_end else SENTENCE[-n:]}" for n in left), "Before.\n\n")
    assert history() == [f"Before.\n\n{SENTENCE}", "Before.\n\n"]


def test_people_who_type_together_share_a_revision_that_says_so(type_in, teammate, owner):
    for length, user in zip(range(1, 9), [owner, teammate] * 4, strict=True):
        type_in("a" * length, by=user)
    rows = Revision.objects.order_by("saved_at").values_list("author", "with_others")
    assert list(rows) == [(owner.pk, False), (teammate.pk, True)]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_line_has_stood_for_a_minute_can_be_recovered(type_in, owner, teammate, seed):
    random, fresh = Random(seed), (f"w{number}x" for number in count())
    lines, since, stood, now, saves = [[next(fresh)] for _ in range(3)], {}, set(), timedelta(), 120
    for _ in range(saves):
        line = random.choice([*lines, *[lines[-1]] * 8])
        at = random.randint(0, len(line))
        cut, added = random.choice([(0, 1), (0, 2), (0, 3), (0, 3), (0, 2), (0, 1), (1, 1), (3, 0)])
        line[at : at + cut] = [next(fresh) for _ in range(added)]
        type_in("\n".join(map(" ".join, lines)), by=random.choice([owner, teammate][: 1 + seed % 2]))
        since = {tuple(line): since.get(tuple(line), now) for line in lines}
        wait(pause := timedelta(seconds=random.choice([1, 1, 2, 5, 30])))
        now += pause
        stood |= {line for line, first in since.items() if now - first >= SLIP_WITHIN}

    kept = [line.split() for body in history() for line in body.split("\n")]
    assert len(stood) > 5
    for line in stood:
        assert any(tuple(word for word in each if word in line) == line for each in kept), line
    assert len(history()) < saves / 3
