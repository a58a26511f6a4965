"""What could be seen, searched, linked or exported before a merge can be after it, an undo or an import."""

import os
from random import Random

import pytest

from notes.exchange.exports.records import library_json
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.json_export.importer import Export
from notes.library.duplicates.models import Merge
from notes.library.duplicates.undoing import undo_merge
from notes.library.references import scores
from notes.library.references.models import Score
from readings.citations.models import Work
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper
from readings.site.worker import run_until_idle
from readings.teams.access import Viewer
from tests.notes.library.duplicates.seeded import Library, after_merging, facts, rows

SEEDS = range(int(os.environ.get("MERGE_SEEDS", "2")))


@pytest.fixture(params=SEEDS)
def seeded(request, owner, teammate, quick_extraction):
    seeded = Library(Random(request.param), owner, teammate)
    run_until_idle()
    return seeded


def merge_two(seeded):
    papers = Paper.objects.filter(pk__in=[paper.pk for paper in seeded.papers], merged_into=None).order_by("title")
    kept, merged = seeded.random.sample(list(papers), 2)
    merge_papers(kept=kept, merged=merged, by=seeded.owner)
    run_until_idle()
    return kept, merged


def undo(merged):
    undo_merge(merge=Merge.objects.get(merged=merged, undone=False))
    run_until_idle()


def seen(seeded, user=None):
    return facts(Viewer.of(user or seeded.owner), seeded.words)


def bring_in(path, user):
    tally = Export.at(path).bring_in(Viewer.of(user), lambda tally: None)
    run_until_idle()
    assert tally.problems == []
    return tally


def export(seeded, path):
    path.write_bytes(b"".join(library_json(Selection(seeded.viewer))))
    return path


def assert_counts_are_right(library):
    def stored():
        counted = Score.objects.exclude(points=0, citing=0, lends=None, ticked_off=False)
        return set(counted.values_list("reader", "work", "points", "citing", "citing_read", "lends", "ticked_off"))

    kept_up = stored()
    scores.rebuild(library.pk)
    assert kept_up == stored()
    for work in Work.objects.all():
        assert work.cited == work.references.filter(paper__trashed_at=None).values("paper").distinct().count()


def test_merges_lose_nothing_and_undoing_them_leaves_no_trace(seeded, library):
    steps = []
    for _ in range(3):
        before, stored = seen(seeded), rows()
        kept, merged = merge_two(seeded)
        assert after_merging(before, kept.cite_key, merged.cite_key) - seen(seeded) == set()
        assert_counts_are_right(library)
        steps.append((merged, before, stored))
    for merged, before, stored in reversed(steps):
        undo(merged)
        assert seen(seeded) == before
        assert rows() ^ stored == set()
        assert_counts_are_right(library)


def test_merges_of_different_papers_are_undone_in_any_order(seeded, library):
    before = seen(seeded)
    one, other, third, fourth = seeded.random.sample(seeded.papers, 4)
    for kept, merged in ((one, other), (third, fourth)):
        merge_papers(kept=kept, merged=merged, by=seeded.owner)
        run_until_idle()
    undo(other)
    undo(fourth)
    assert seen(seeded) == before
    assert_counts_are_right(library)


def test_an_undo_keeps_what_was_written_since(seeded, library):
    before = {user: seen(seeded, user) for user in (seeded.owner, seeded.teammate)}
    kept, merged = merge_two(seeded)
    earlier = len(seeded.words)
    for user in before:
        seeded.write_on(user, Paper.objects.get(pk=kept.pk))
    written = {user: {fact[1] for fact in seen(seeded, user) if fact[0] == "finds"} for user in before}
    undo(merged)
    for user in before:
        now = seen(seeded, user)
        assert written[user] & {*seeded.words[earlier:]} <= {fact[1] for fact in now if fact[0] == "finds"}
        overwritten = ("text", "finds", "key exhibit")
        assert {fact for fact in before[user] - now if fact[0] not in overwritten} == set()
    assert_counts_are_right(library)


def test_an_export_carries_it_all_and_an_earlier_one_brings_nothing_twice(seeded, stranger, tmp_path):
    earlier = export(seeded, tmp_path / "earlier.json")
    for _ in range(2):
        merge_two(seeded)
    here, later = seen(seeded), export(seeded, tmp_path / "later.json")
    assert bring_in(later, stranger).left_out == []
    assert seen(seeded, stranger) == {fact for fact in here if fact[0] != "meeting"}
    for user, path in ((stranger, later), (seeded.owner, earlier), (stranger, earlier)):
        before = seen(seeded, user)
        assert bring_in(path, user).new == 0
        assert seen(seeded, user) == before
