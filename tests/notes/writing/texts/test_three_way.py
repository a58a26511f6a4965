import json
from collections import Counter
from itertools import count
from random import Random

import pytest
from django.urls import reverse

from notes.writing.free_notes.actions import create_note
from notes.writing.texts.edits import Edit, apply, edits
from notes.writing.texts.models import NOTE_BODY, Revision, Text
from notes.writing.texts.three_way import Overlap, merge


def joined(pieces, choice=None):
    assert choice or not any(isinstance(piece, Overlap) for piece in pieces), pieces
    return "".join(piece.keeping(choice) if isinstance(piece, Overlap) else piece for piece in pieces)


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("A.\n\nB.", "A, yes.\n\nB.", "A.\n\nB, no.", "A, yes.\n\nB, no."),
        ("One is. Two is.", "One was. Two is.", "One is. Two was.", "One was. Two was."),
        ("A", "A\n\nmine", "A\n\ntheirs", "A\n\ntheirs\n\nmine"),
        ("A.", "A. Mine.", "A. Theirs.", "A. Theirs. Mine."),
        ("- a", "- a and more", "- a\n- theirs", "- a and more\n- theirs"),
        ("A\n\nB\n\nC", "A\n\nC", "A\n\nB\n\nC too", "A\n\nC too"),
        ("A typo hree.\nB", "A typo here.\nB", "A typo here.\nB too", "A typo here.\nB too"),
        ("A", "A\nrecovered", "A\nrecovered, and more", "A\nrecovered, and more"),
        ("稀疏。注意力。", "很稀疏。注意力。", "稀疏。注意力好。", "很稀疏。注意力好。"),
    ],
)
def test_what_merges_by_itself(base, mine, theirs, merged):
    assert joined(merge(base, mine, theirs)) == merged


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("", "mine", "theirs", "theirs\nmine"),
        ("A\n- ", "A\n- mine", "A\n- theirs", "A\n- theirs\n- mine"),
        ("A\nWe agr", "A\nWe agreed", "A\nWe agr\nBob", "A\nWe agreed\nBob"),
        ("A", "A\n- W", "A\n- We", "A\n- We\n- W"),
        ("Teh gain is", "Teh gain is small", "The gain is", "The gain is small"),
    ],
)
def test_live_writers_each_keep_their_own_line(base, mine, theirs, merged):
    assert joined(merge(base, mine, theirs, live=True)) == merged


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        ("", "yes", "no", "no\n\nyes"),
        ("It gates", "It gates all.", "It gates none.", "It gates none.\n\nIt gates all."),
        ("A. It is good. B.", "A. It is not good. B.", "A. It is bad. B.", "A. It is bad. It is not good. B."),
        ("- a\n- b c\n- d", "- a\n- b x\n- d", "- a\n- b y\n- d", "- a\n- b y\n- b x\n- d"),
        ("A. B [p. 3](/x) c.", "A. D [p. 3](/x) c.", "A. E [p. 3](/x) c.", "A. E [p. 3](/x) c. D [p. 3](/x) c."),
        ("A\n\nB c\n\nD", "A\n\nD", "A\n\nB x\n\nD", "A\n\nB x\n\nD"),
    ],
)
def test_what_overlaps(base, mine, theirs, both):
    pieces = merge(base, mine, theirs)
    assert [joined(pieces, choice) for choice in ("mine", "theirs", "both")] == [mine, theirs, both]


def test_edits_turn_any_text_into_any_other():
    random = Random(1)
    for _ in range(3000):
        old, new = ("".join(random.choices("ab \n\n.稀🙂", k=random.randrange(14))) for _ in range(2))
        found = edits(old, new)
        assert apply(old, found) == new
        bounds = [0, *(at for edit in found for at in (edit.start, edit.end)), len(old)]
        assert bounds == sorted(bounds), (old, new)
        assert len({(edit.start, edit.end) for edit in found}) == len(found), (old, new)


def test_paragraphs_added_at_one_point_keep_their_order():
    assert joined(merge("", "One.\n\nTwo.", "Three.", live=True)) == "Three.\nOne.\n\nTwo."


@pytest.mark.parametrize("live", [False, True])
def test_an_edit_arrives_unchanged_beside_a_distant_one(live):
    random = Random(3)
    for _ in range(3000):
        old, new = ("".join(random.choices(["a", "b ", "\n", "\n\n"], k=random.randrange(7))) for _ in range(2))
        pieces = merge(f"Top.\nKept.\n{old}", f"Top.\nKept.\n{new}", f"Head.\nKept.\n{old}", live=live)
        assert joined(pieces) == f"Head.\nKept.\n{new}", (old, new)


def test_an_added_line_is_placed_after_a_line_so_that_no_caret_is_carried_off():
    assert edits("A\n- We", "A\n- We too\n- We") == [Edit(1, 1, "\n- We too")]


def reworked(random, text, fresh):
    tokens = text.split(" ")
    for _ in range(random.randint(1, 3)):
        at = random.choice([len(tokens), random.randint(0, len(tokens))])
        added = [next(fresh) + random.choice(["", "", ".", f".\n\n{next(fresh)}"]) for _ in range(random.randrange(3))]
        tokens[at : at + random.choice([0, 0, 1, 3])] = added
    return " ".join(tokens)


def words(text):
    return Counter(text.replace(".", " ").split())


@pytest.mark.parametrize("live", [False, True])
def test_no_word_is_lost_doubled_or_made_up(live):
    merged = 0
    for seed in range(1500):
        random = Random(seed)
        fresh = (f"{random.choice('abc')}{number}{random.choice('xy')}" for number in count())
        base = " ".join(next(fresh) + random.choice(["", "", ".", f"\n{next(fresh)}"]) for _ in range(12))
        mine, theirs = reworked(random, base, fresh), reworked(random, base, fresh)
        pieces = merge(base, mine, theirs, live=live)
        added = (words(mine) | words(theirs)) - words(base)
        expected = (words(mine) & words(theirs)) | added
        if any(isinstance(piece, Overlap) for piece in pieces):
            both = words(joined(pieces, "both"))
            assert expected <= both, seed
            assert all(both[word] == 1 for word in added), seed
            assert both.keys() <= (words(mine) | words(theirs)).keys(), seed
        else:
            merged += 1
            assert words(joined(pieces)) == expected, seed
    assert merged > 500


class Minuter:
    """Types at a caret, letter by letter, and saves as the browser does."""

    def __init__(self, name, client, url, body):
        self.name, self.client, self.url = name, client, url
        self.body = self.base = body
        self.caret, self.version, self.saves, self.unanswered = len(body), 1, 0, None
        self.typed = ""

    def type(self, keys):
        self.body = self.body[: self.caret] + keys + self.body[self.caret :]
        self.caret, self.typed = self.caret + len(keys), self.typed + keys

    def save(self, *, arrives=True, answered=True):
        self.saves += 1
        save = self.unanswered = self.unanswered or {"attempt": f"{self.name}.{self.saves}", "body": self.body}
        if not arrives:
            return
        response = self.client.post(self.url, save | {"base": self.base, "version": self.version})
        assert response.status_code == 200, json.loads(response.content)
        if not answered:
            return
        self.unanswered, self.base = None, save["body"]
        if self.body == save["body"]:
            changes = [Edit(*change.values()) for change in response.json()["changes"]]
            self.caret += sum(len(each.words) - (each.end - each.start) for each in changes if each.start < self.caret)
            self.body = self.base = apply(self.body, changes)
            self.version = response.json()["version"]


@pytest.mark.parametrize("seed", range(4))
def test_two_people_take_minutes_over_a_bad_network(viewer, owner, teammate, client_of, seed):
    random, body = Random(seed), "# Minutes\n\nPresent: all"
    url = reverse("texts:save", args=[create_note(viewer=viewer, title="Minutes", body=body, team=True).pk, NOTE_BODY])
    people = [Minuter(name, client_of(user), url, body) for name, user in (("a", owner), ("b", teammate))]
    keys = {
        each: "".join(f"{' ' if number % 4 else chr(10) + '- '}{each.name}{number}{each.name}" for number in range(200))
        for each in people
    }
    for each in people:
        each.type(keys[each][:4])
    for _ in range(70):
        each = random.choice(people)
        each.type(keys[each][len(each.typed) :][: random.randrange(9)])
        each.save(arrives=random.random() > 0.1, answered=random.random() > 0.25)
    for each in people * 3:
        each.save()

    stored = Text.objects.get().body
    assert [each.body for each in people] == [stored, stored]
    assert Counter(stored.split("\n")) == Counter("".join([body, *(each.typed for each in people)]).split("\n"))
    assert Revision.objects.count() < 6
    assert {*Revision.objects.values_list("author", flat=True)} == {owner.pk, teammate.pk}
