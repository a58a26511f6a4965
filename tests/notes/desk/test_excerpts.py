"""Wherever a piece of a text is shown, its links have names and its formulas are set."""

import re
from html import unescape
from importlib import import_module

import pytest
from django.apps import apps
from django.core import mail
from django.urls import reverse
from django.utils.html import strip_tags
from playwright.sync_api import expect

from notes.desk.refreshing import refresh_texts
from notes.passes.highlights.actions import add_highlight, set_to_check
from notes.passes.highlights.marks import marks_on
from notes.passes.highlights.places import Place
from notes.passes.reading import actions
from notes.passes.reading.models import Reading
from notes.team.inbox.models import Event
from notes.team.reviews.commenting import start_thread
from notes.writing.free_notes.actions import create_note, rename_note
from notes.writing.texts.models import Link, Text
from readings.index.models import Entry
from readings.papers.actions import set_trashed
from readings.teams.access import Viewer
from tests.support.making import make_paper, make_reading, work_off, write

RAW = re.compile(r"(paper|note):[0-9a-f]|\\[a-z]|\$|\[\[|\*\*")


@pytest.fixture
def cited(owner):
    return make_paper(owner, "Residual Learning")


@pytest.fixture
def words(cited):
    return rf"**Rescales** like [[paper:{cited.pk}]] by $\sqrt{{d_k}}$."


SHOWN = "Rescales like Residual Learning by √dₖ."


def seen(client, url):
    """The words of a page, less what waits in its fields."""
    response = client.get(url, follow=True)
    assert response.status_code == 200
    html = re.sub(r'(?s)<textarea.*?</textarea>|<span class="math">.*?</span>', "", response.content.decode())
    return " ".join(unescape(strip_tags(html)).split())


def places_of(reading, note, cited):
    return [
        "/?shelf=all",
        reverse("search:search", query={"q": "rescales"}),
        reverse("free_notes:notes"),
        reverse("free_notes:preview", args=[note.pk]),
        reverse("desk:paper_preview", args=[reading.paper_id]),
        reverse("desk:paper_sections", args=[cited.pk]),
        reverse("comparison:compare", query={"paper": [reading.paper_id, cited.pk]}),
        reverse("comparison:compare", query={"paper": [reading.paper_id, cited.pk], "format": "csv"}),
    ]


@pytest.fixture
def places(owner, viewer, words, cited):
    note = create_note(viewer=viewer, title="On scaling")
    write(note, "note.body", words)
    return places_of(make_reading(owner, sentence=words), note, cited)


def assert_shown(client, urls, shown=SHOWN):
    for url in urls:
        page = seen(client, url)
        assert shown in page, url
        assert not RAW.search(page), url


def test_every_list_names_links_and_follows_a_rename(as_owner, places, cited):
    assert_shown(as_owner, places)
    type(cited).objects.filter(pk=cited.pk).update(title="Deep Nets")
    assert_shown(as_owner, places, "Rescales like Deep Nets by")


def test_copies_stored_with_bare_identities_are_made_again(as_owner, places, cited):
    stale = rf"Rescales like paper:{cited.pk} by $\sqrt{{d"
    Text.objects.update(excerpt=stale)
    Reading.objects.update(sentence=stale)
    Link.objects.update(sentence=stale)
    Entry.objects.filter(key__startswith="text:").update(body=stale)
    import_module("notes.writing.texts.migrations.0004_excerpts_keep_links").mark_as_outdated(apps, None)
    refresh_texts.call()
    assert_shown(as_owner, places)


def test_a_notice_that_was_cut_in_a_formula_loses_the_stump(owner, library):
    before = [r"So $a$ and $\frac{x…", "Like paper:7ffed7…", "Just $5 or so…", r"So $a_1$ and $b$ on…"]
    for excerpt in before:
        Event.objects.create(library=library, actor=owner, excerpt=excerpt)
    import_module("notes.team.inbox.migrations.0002_whole_formulas_in_excerpts").drop_stumps(apps, None)
    assert list(Event.objects.order_by("pk").values_list("excerpt", flat=True)) == ["So $a$ and…", "Like…", *before[2:]]


def test_a_notice_has_room_for_the_identities_that_its_links_hide(owner, viewer, teammate):
    note, reading = create_note(viewer=viewer, title="Minutes", team=True), make_reading(owner, shared=True)
    start_thread(viewer=Viewer.of(teammate), scope=reading.scope, body=f"See [[note:{note.pk}#May]]. " * 5)
    event = Event.objects.get(actor=teammate)
    event.clean_fields()
    assert event.excerpt.count(str(note.pk)) == 5


def test_a_private_note_is_named_only_to_its_writer(client_of, owner, viewer, teammate):
    note = create_note(viewer=viewer, title="Draft")
    reading = make_reading(owner, shared=True, sentence=f"Rescales as [[note:{note.pk}]] and [[Draft]] say.")
    rename_note(note=note, title="Secret plan")
    for url in reverse("search:search", query={"q": "rescales"}), f"/compare/?paper={reading.paper_id}":
        assert "as Secret plan and Secret plan say" in seen(client_of(owner), url)
        assert "as a missing link and Draft say" in seen(client_of(teammate), url)


def test_more_linking_rows_cost_no_more_queries(as_owner, owner, count_queries):
    def add(count):
        for number in range(count):
            target = make_paper(owner, f"Target {count} {number}")
            make_reading(owner, sentence=f"Rescales like [[{target.title}]].")

    urls = ["/?shelf=all", reverse("search:search", query={"q": "rescales"})]
    add(1)
    few = [count_queries(as_owner, url) for url in urls]
    add(8)
    assert [count_queries(as_owner, url) for url in urls] == few


def test_a_search_marks_a_whole_formula_and_cuts_none(as_owner, owner, cited):
    filler = r"$\alpha + \beta + \gamma$ " * 30
    make_reading(owner, sentence=rf"[[{cited.title}]] {filler} so $\mathrm{{softmax}}(x)$ on paper {filler}")
    for typed, marked in ("softmax", "softmax(x)"), ("paper", "paper"):
        url = reverse("search:search", query={"q": typed})
        assert list(map(strip_tags, re.findall("<mark>(.*?)</mark>", as_owner.get(url).content.decode()))) == [marked]
        assert not RAW.search(seen(as_owner, url))


def test_a_claim_made_from_a_line_is_shown_as_the_line_was(as_owner, owner, words):
    reading = make_reading(owner, contributions=f"- {words}\n- Solves\n  $$\n  x^2\n  $$")
    assert_shown(as_owner, [reading.desk_url(2)])
    claim = add_highlight(reading=reading, kind="believed", place=Place(quote=words), own_words=True)
    set_to_check(highlight=claim, to_check=True)
    assert_shown(as_owner, [reading.desk_url(2), reading.desk_url(3), reverse("search:search", query={"q": "like"})])
    assert_shown(as_owner, [reverse("reviews:review", args=[reading.pk])], "Rescales like Residual Learning by")


def test_the_pane_previews_a_comment_in_plain_words(owner, viewer, words):
    reading = make_reading(owner)
    highlight = add_highlight(reading=reading, kind="doubt", place=Place(quote="It gates.", page=1))
    write(reading.scope, highlight.slot, words)
    assert [mark["gist"] for mark in marks_on(viewer, reading)["highlights"]] == [SHOWN]


def test_a_comment_and_what_it_quotes(as_owner, owner, teammate, words, settings):
    settings.SENDS_EMAIL, owner.email = True, "owner@example.org"
    owner.save()
    reading = make_reading(owner, shared=True, sentence=words)
    quoted = {"anchor": "answer.sentence", "quote": r"Learning by \sqrt{d_k}"}
    start_thread(viewer=Viewer.of(teammate), scope=reading.scope, body=words, **quoted)
    work_off()
    assert SHOWN in mail.outbox[0].body
    assert_shown(as_owner, [reverse("inbox:inbox"), reverse("inbox:activity")])
    assert_shown(as_owner, [reverse("reviews:review", args=[reading.pk])], "Learning by √dₖ")


def test_a_formula_in_a_title_is_set_wherever_the_paper_is_named(as_owner, owner):
    reading = make_reading(owner, make_paper(owner, r"On $\alpha$-stable Laws"))
    actions.decide(reading=reading, number=1, decision="go_on")
    paper = reading.paper
    urls = ["/", reverse("papers:edit", args=[paper.pk]), reverse("papers:versions", args=[paper.pk])]
    assert_shown(as_owner, urls, "-stable Laws")
    set_trashed(paper=paper, trashed=True)
    assert_shown(as_owner, [reverse("desk:trash")], "-stable Laws")


def test_the_browser_typesets_an_excerpt_and_a_title_has_plain_signs(page, owner):
    paper = make_paper(owner, r"Sorting in $O(n \log n)$ <time> & space")
    make_reading(owner, paper, sentence=r"Scales by $\sqrt{d_k}$, not $\unheardof$.")
    page.goto("/?shelf=all")
    expect(page.locator(".sentence .katex")).to_have_count(1)
    expect(page.locator(".sentence .math").last).to_have_text("unheardof")
    page.goto(paper.get_absolute_url())
    expect(page).to_have_title("Sorting in O(n log n) <time> & space · threepass")
