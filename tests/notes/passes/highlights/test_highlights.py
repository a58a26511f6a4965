import json
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.db import IntegrityError
from django.urls import reverse

from notes.passes.highlights import actions
from notes.passes.highlights.ledger import HEADINGS, Ledger
from notes.passes.highlights.models import CLAIM_KINDS, Highlight
from notes.passes.highlights.places import Place, as_plain_markdown, read_place
from notes.writing.markup import render
from readings.index.models import Entry
from readings.site.refusals import Refused
from tests.support.making import make_paper, make_paper_with_pdf, make_reading, write
from tests.support.many_highlights import mark_many
from tests.support.pdfs import SUSPICION


@pytest.fixture
def reading(owner):
    return make_reading(owner, make_paper_with_pdf(owner))


def mark(reading, kind, quote):
    return actions.add_highlight(reading=reading, kind=kind, place=Place(quote=quote, page=1))


def offered(viewer, reading):
    return {hedge.sentence: hedge for hedge in Ledger(viewer, reading).hedges}


def test_a_hedge_is_a_claim_only_once_accepted(as_owner, viewer, reading):
    hedge = offered(viewer, reading)[SUSPICION]
    assert (hedge.kind, reading.highlights.count()) == ("believed", 0)
    as_owner.post(reverse("highlights:add", args=[reading.pk]), {"kind": hedge.kind, "selection": hedge.selection})
    assert list(reading.highlights.filter(kind__in=CLAIM_KINDS).values_list("quote", "page")) == [(SUSPICION, 2)]
    assert SUSPICION not in offered(viewer, reading)


def test_a_declined_hedge_is_not_offered_again(as_owner, viewer, reading):
    selection = offered(viewer, reading)[SUSPICION].selection
    as_owner.post(reverse("highlights:decline", args=[reading.pk]), {"selection": selection})
    assert SUSPICION not in offered(viewer, reading)
    assert not reading.highlights.marked()


def test_a_measured_claim_is_flagged_until_it_has_support(reading):
    assert mark(reading, "measured", "As Tab. 1 shows, it is better.").support.name == "Table 1"
    bare = mark(reading, "measured", "It is better.")
    assert bare.unsupported
    assert not actions.set_support(highlight=bare, exhibit=reading.paper.exhibits.first()).unsupported


def test_marking_a_place_again_changes_its_kind(reading):
    assert mark(reading, "doubt", "Gates help.") == mark(reading, "believed", "Gates help.")
    assert Highlight.objects.get().kind == "believed"


def test_a_removed_highlight_leaves_search_and_comes_back_with_its_comment(as_owner, reading):
    doubt = mark(reading, "doubt", "Gates help.")
    write(reading.scope, doubt.slot, "Only on one data set.")
    change, ledger = reverse("highlights:change", args=[doubt.pk]), reverse("highlights:ledger", args=[reading.pk])
    as_owner.post(change, {"removed": "on"})
    assert not Entry.objects.filter(kind="highlight").exists()
    assert "Only on one data set." not in as_owner.get(ledger).text
    as_owner.post(change, {"removed": "off"})
    assert Entry.objects.get(kind="highlight").body == "Gates help."
    assert "Only on one data set." in as_owner.get(ledger).text


def test_a_contribution_is_promoted_once(as_owner, viewer, reading):
    write(reading.scope, "answer.contributions", "- A gate\n\n2. A proof")
    assert "A proof" in as_owner.get(reverse("highlights:ledger", args=[reading.pk])).text
    as_owner.post(reverse("highlights:promote", args=[reading.pk]), {"words": "A gate", "kind": "measured"})
    assert Ledger(viewer, reading).contributions == ["A proof"]


def test_the_library_lists_open_doubts_and_checks(as_owner, reading, count_queries):
    url = reverse("highlights:open")
    write(reading.scope, "answer.doubts", "One *seed* only.")
    write(reading.scope, mark(reading, "doubt", "Still open.").slot, "My comment.")
    few = count_queries(as_owner, url)
    actions.settle(highlight=mark(reading, "doubt", "Laid to rest."))
    actions.set_to_check(highlight=mark(reading, "believed", "To be tried."), to_check=True)
    write(reading.scope, mark(reading, "doubt", "Another.").slot, "Another comment.")
    doubts, checks = as_owner.get(url).text, as_owner.get(url, {"show": "checks"}).text
    assert all(words in doubts for words in ("Still open.", "My comment.", "One <em>seed</em> only."))
    assert "Laid to rest." not in doubts
    assert "To be tried." in checks
    assert count_queries(as_owner, url) == few


def test_only_shared_highlights_are_laid_over_a_teammates_paper(as_owner, reading, teammate, guest):
    mark(make_reading(teammate, reading.paper), "doubt", "Private.")
    url = reverse("highlights:marks", args=[reading.pk])
    assert as_owner.get(url).json()["highlights"] == []
    make_reading(teammate, reading.paper, shared=True)
    assert [(one["reader"], one["words"]["quote"]) for one in as_owner.get(url).json()["highlights"]] == [
        ("teammate", "Private.")
    ]


def test_a_highlight_takes_its_comment_from_its_own_reading_alone(as_owner, reading, teammate):
    mine, theirs = mark(reading, "doubt", "Mine."), make_reading(teammate, reading.paper, shared=True)
    mark(theirs, "doubt", "Theirs.")
    write(theirs.scope, mine.slot, "Put in my mouth.")
    assert "Put in my mouth." not in as_owner.get(reverse("highlights:marks", args=[reading.pk])).text


@pytest.mark.parametrize("words", ["a*b* costs $5 or $6", r"\(x\) [[y]] <b> `z` &amp; [a](b)", "snake_case_name"])
def test_a_quotation_stays_as_it_was_printed(words):
    assert render(as_plain_markdown(words)).plain.strip() == words


@pytest.mark.parametrize(
    ("selection", "cause"),
    [("{", "did not arrive whole"), ("{}", "Select some words"), (json.dumps({"quote": "x" * 10_001}), "10,000")],
)
def test_a_bad_selection_says_why(selection, cause):
    with pytest.raises(Refused, match=cause):
        read_place(selection)


@pytest.mark.parametrize("fields", [{"kind": "doubt"}, {"kind": "doubt", "quote": "x", "to_check": True}])
def test_the_database_refuses_a_senseless_highlight(reading, fields):
    with pytest.raises(IntegrityError):
        Highlight.objects.create(reading=reading, **fields)


def test_a_highlight_named_by_the_browser_is_made_once_and_only_in_its_own_reading(as_owner, owner, reading):
    fields = {"id": uuid4(), "kind": "doubt", "selection": Place(quote="Gates help.", page=1).model_dump_json()}
    for _ in range(2):
        as_owner.post(reverse("highlights:add", args=[reading.pk]), fields)
    other = make_reading(owner, make_paper(owner, "Another"))
    refused = as_owner.post(
        reverse("highlights:add", args=[other.pk]), fields | {"kind": "highlight"}, headers={"HX-Request": "true"}
    )
    assert refused.status_code == 422
    assert list(Highlight.objects.values_list("pk", "reading", "kind")) == [(fields["id"], reading.pk, "doubt")]


def addresses_of(reading):
    named = ("highlights:marks", "desk:reading_sections")
    pages = [*map(reading.desk_url, (1, 2, 3)), reading.get_absolute_url()]
    opened = f"{reverse('highlights:ledger', args=[reading.pk])}?{urlencode(dict.fromkeys(HEADINGS, 1))}"
    return [*pages, *(reverse(name, args=[reading.pk]) for name in named), opened]


def test_many_highlights_cost_no_more_queries_and_leave_the_pages_small(as_owner, reading, count_queries):
    mark_many(reading, 150)
    few = [count_queries(as_owner, url) for url in addresses_of(reading)]
    mark_many(reading, 2000)
    many = [count_queries(as_owner, url) for url in addresses_of(reading)]
    assert all(after <= before for before, after in zip(few, many, strict=True)), (few, many)
    assert all(len(as_owner.get(url).content) < 200_000 for url in addresses_of(reading)[:4])


def test_every_highlight_is_on_exactly_one_page_of_the_list(viewer, reading):
    made = mark_many(reading, 300)
    listed = [
        highlight.pk
        for group in Ledger(viewer, reading).groups
        for number, _ in group.pages
        for turned in Ledger(viewer, reading, pages={group.name: str(number)}).groups
        if turned.name == group.name
        for highlight in turned.highlights
    ]
    assert sorted(listed) == sorted(highlight.pk for highlight in made)
