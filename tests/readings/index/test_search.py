"""These run on whichever database the tests are pointed at, and must hold on each."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.index import actions, queries
from readings.index.actions import Document
from readings.index.models import Entry, Kind
from readings.index.query import parse

STORED = {
    "holder": "Équations de Hölder",
    "games": "Теория игр",
    "name": "Łukasz",
    "hyphen": "a zero-shot test",
    "line end": "a zero-\nshot task",
    "c": "C kernels",
    "c++": "C++ kernels",
    "sparse": "稀疏注意力降低内存",
    "pdf": "an eﬃcient self-atten\x02tion layer\x00",
    "id": "paper 1706.03762",
    "long": "word " * 20_000 + "distant phrase",
}


def put(viewer, key, body="", kind=Kind.TEXT, **more):
    actions.put(Document(key=key, kind=kind, library_id=viewer.library.pk, url="/", body=body, **more))


def found(viewer, typed, **options):
    return [entry.key for entry in queries.entries(queries.search(viewer, parse(typed), **options).ids)]


@pytest.mark.parametrize("kind", [Kind.TEXT, Kind.PAGE])
def test_the_same_matches_on_every_database(viewer, kind):
    for key, body in STORED.items():
        put(viewer, key, body, kind)
    expected = {
        "equations holder": {"holder"},
        "теория": {"games"},
        "lukasz": {"name"},
        "zero-shot": {"hyphen", "line end"},
        "zero shot": {"hyphen", "line end"},
        "zero -task": {"hyphen"},
        '"shot zero"': set(),
        "C++": {"c++"},
        "c kern": {"c", "c++"},
        '"kern"': set(),
        "稀疏 内存": {"sparse"},
        "疏稀": set(),
        "efficient": {"pdf"},
        "attention": {"pdf"},
        '"self-attention layer"': {"pdf"},
        "1706.03762": {"id"},
        '"distant phrase"': {"long"},
    }
    assert {typed: set(found(viewer, typed, pages=kind == Kind.PAGE)) for typed in expected} == expected
    assert found(viewer, "lukasz", pages=kind != Kind.PAGE) == []


def test_nothing_typed_is_an_error(viewer):
    put(viewer, "and", "a and near x y")
    typed = ['"', "a AND", "NEAR(", "*", "x:y", "'", "\\", "%s", "-a", "\x00", "\ud800"]
    assert [each for each in typed if found(viewer, each)] == ["a AND", "NEAR(", "x:y"]

    @given(st.text() | st.text("ab+#.\"'*-:()&|!% "))
    def any_text(text):
        assert set(found(viewer, text)) <= {"and"}

    any_text()


def test_the_index_follows_changes_and_removals(viewer):
    put(viewer, "note", "first draft")
    put(viewer, "note", "second draft")
    assert (found(viewer, "first"), found(viewer, "second")) == ([], ["note"])
    actions.remove("note")
    put(viewer, "other", "unrelated")
    assert found(viewer, "draft") == []
    assert Entry.objects.count() == 1


def test_a_phrase_does_not_run_from_the_title_into_the_body(viewer):
    put(viewer, "paper", "networks", title="Residual")
    assert (found(viewer, "residual networks"), found(viewer, '"residual networks"')) == (["paper"], [])


def test_a_capped_search_says_so_and_still_finds_an_old_title(viewer):
    put(viewer, "old", title="Attention")
    for number in range(4):
        put(viewer, f"new {number}", "about attention")
    assert found(viewer, "attention", limit=2) == ["old", "new 3", "new 2"]
    assert queries.search(viewer, parse("attention"), limit=4).capped
    assert not queries.search(viewer, parse("attention"), limit=5).capped
