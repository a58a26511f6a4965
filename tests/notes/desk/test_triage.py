import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve, reverse

from notes.library.duplicates.models import Merge
from notes.library.duplicates.undoing import undo_merge
from notes.passes.reading import actions, piles
from notes.passes.reading.models import Move, Pile, Reading
from readings.papers.actions import set_trashed
from readings.papers.models import Paper
from readings.papers.tags import tag_papers
from tests.support.making import make_paper, make_reading

TITLES = ["Alpha", "Beta", "Gamma", "Delta"]


@pytest.fixture
def papers(owner):
    """Tagged, and never opened."""
    made = [make_paper(owner, title) for title in TITLES]
    tag_papers(papers=made, names=["gates"])
    return made


class Tab:
    """Follows a pile as a browser's tab does."""

    def __init__(self, client, papers):
        self.client = client
        self.go(client.post(reverse("desk:triage_ticked"), {"paper": [paper.pk for paper in papers]}).url)
        self.pile = urlsplit(self.url).query.removeprefix("pile=")

    def go(self, url):
        response = self.client.get(url, follow=True)
        self.url, self.text = response.redirect_chain[-1][0] if response.redirect_chain else url, response.text
        self.reading = resolve(urlsplit(self.url).path).kwargs.get("reading_id")
        return self

    def send(self, name, *number, reading=None, **fields):
        url = reverse(f"reading:{name}", args=[reading or self.reading, *number])
        return self.go(self.client.post(url, {"pile": self.pile, "tab": 1, **fields}).url)

    def mark(self, cite, **more):
        return self.send("cite", cite=cite, triage=1, **more)

    def follow(self, key):
        return self.go(re.search(rf'href="([^"]+)" data-key="{key}"', self.text)[1])

    def undo(self):
        move, reading = re.search(
            r'value="([\w-]+)" hx-post="/readings/([\w-]+)/undo/"[^>]*data-key="U"', self.text
        ).groups()
        return self.send("undo", reading=reading, move=move)

    @property
    def shows(self):
        if not self.reading:
            return re.search("<h1>(.*)</h1>", self.text)[1]
        return Reading.objects.get(pk=self.reading).paper.title, re.search(r">(\d+ of \d+)</a>", self.text)[1]


def marks():
    return dict(Reading.objects.exclude(cite="").values_list("paper__title", "cite"))


def test_a_pile_is_counted_decided_and_summed_up(as_owner, papers):
    tab = Tab(as_owner, papers)
    assert tab.shows == ("Alpha", "1 of 4")
    assert tab.mark("must").shows == ("Beta", "2 of 4")
    assert tab.follow("J").shows == ("Gamma", "3 of 4")
    assert tab.follow("K").follow("J").mark("no").send("later").shows == "3 of 4 decided"
    assert re.findall('<h2>(.*?) <span class="muted">(.)', tab.text) == [
        ("Must cite", "1"),
        ("Won’t cite", "1"),
        ("Decided otherwise", "1"),
        ("Not decided", "1"),
    ]
    assert tab.text.count("/undo/") == 3
    assert tab.follow("Enter").mark("maybe").shows == "All 4 are decided"
    assert marks() == {"Alpha": "must", "Beta": "maybe", "Gamma": "no"}


def test_undo_leads_back_paper_by_paper(as_owner, papers):
    tab = Tab(as_owner, papers[:2]).mark("must").send("drop")
    assert tab.undo().shows == ("Beta", "2 of 2")
    assert tab.undo().shows == ("Alpha", "1 of 2")
    assert set(Reading.objects.values_list("stage", "cite", "passes_done")) == {("to_read", "", 0)}
    assert "/undo/" not in tab.text


def test_a_decision_sent_again_does_not_touch_the_next_paper(as_owner, papers):
    tab = Tab(as_owner, papers)
    first = tab.reading
    assert tab.mark("no").mark("no", reading=first).shows == ("Beta", "2 of 4")
    assert (marks(), Move.objects.count()) == ({"Alpha": "no"}, 1)


def test_a_tag_is_a_pile_that_stays_as_it_began(as_owner, owner, papers):
    make_paper(owner, "Untagged")
    started = as_owner.post(reverse("desk:triage"), {"shelf": "all", "tag": "gates", "sort": "title"})
    tag_papers(papers=[make_paper(owner, "A Latecomer")], names=["gates"])
    assert "1 of 4" in as_owner.get(started.url).text
    assert Pile.objects.get().papers == [str(paper.pk) for paper in sorted(papers, key=lambda each: each.title)]


def test_a_finished_paper_in_a_pile_can_be_marked_and_confirmed(as_owner, owner, papers):
    for paper in papers[:2]:
        actions.decide(reading=make_reading(owner, paper), number=2, decision="enough")
    actions.set_cite(reading=papers[1].readings.get(), cite="must")
    assert Tab(as_owner, papers[:2]).mark("no").mark("must").shows == "All 2 are decided"
    assert set(Reading.objects.values_list("stage", "passes_done")) == {("done", 2)}


def test_go_on_stays_with_the_paper_and_in_the_pile(as_owner, papers):
    tab = Tab(as_owner, papers).send("decide", 1, decision="go_on")
    assert ("/pass/2/" in tab.url, tab.shows) == (True, ("Alpha", "1 of 4"))
    assert tab.send("decide", 2, decision="enough").shows == ("Beta", "2 of 4")


def test_two_tabs_keep_two_piles(as_owner, papers):
    one, other = Tab(as_owner, papers[:3]), Tab(as_owner, papers[:1:-1])
    assert one.mark("must").shows == ("Beta", "2 of 3")
    assert other.mark("no").shows == ("Gamma", "2 of 2")
    assert one.undo().shows == ("Alpha", "1 of 3")
    assert marks() == {"Delta": "no"}


def test_papers_that_are_trashed_or_merged_meanwhile_do_not_stop_it(as_owner, owner, papers):
    alpha, beta, gamma, delta = papers
    discarded = make_reading(owner, make_paper(owner, "Discarded"))
    tab = Tab(as_owner, [*papers, discarded.paper])
    set_trashed(paper=beta, trashed=True)
    actions.set_reading_trashed(reading=discarded, trashed=True)
    for kept, merged in ((alpha, gamma), (make_paper(owner, "Outsider"), delta)):
        as_owner.post(reverse("duplicates:merge", args=[kept.pk]), {"other": merged.pk})
    assert tab.mark("must").shows == ("Outsider", "4 of 5")
    assert tab.mark("no").shows == "All 2 are decided"
    assert (tab.text.count("In the trash"), tab.text.count("Merged with another")) == (2, 1)


def test_after_a_merge_undo_acts_on_the_reading_that_goes_on(as_owner, owner, papers):
    alpha, beta, *_ = papers
    fuller = make_reading(owner, alpha, sentence="It gates.")
    tab = Tab(as_owner, papers).mark("must").mark("no")
    as_owner.post(reverse("duplicates:merge", args=[alpha.pk]), {"other": beta.pk})
    assert tab.go(tab.url).undo().reading == fuller.pk
    assert Reading.objects.get(pk=fuller.pk).cite == ""

    undo_merge(merge=Merge.objects.get())
    assert tab.go(tab.url).undo().shows == ("Beta", "2 of 4")
    assert list(Reading.objects.values_list("stage", "cite").distinct()) == [("to_read", "")]


def test_a_paper_that_is_still_being_fetched_can_be_decided(as_owner, papers):
    Paper.objects.update(state="fetching")
    assert Tab(as_owner, papers).mark("maybe").shows == ("Beta", "2 of 4")


def test_a_pile_is_its_readers_alone(as_owner, teammate, client_of, papers):
    tab, theirs = Tab(as_owner, papers), client_of(teammate)
    assert theirs.get(reverse("desk:pile", args=[tab.pile])).status_code == 404
    for pile in (tab.pile, "nonsense"):
        assert "1 of 4" not in theirs.get(make_reading(teammate, papers[0]).desk_url(), {"pile": pile}).text


def test_an_empty_pile_is_refused_and_a_huge_one_says_that_it_is_cut(as_owner, papers, monkeypatch):
    assert "There is no paper here" in as_owner.post(reverse("desk:triage"), {"tag": "none"}, follow=True).text
    monkeypatch.setattr(piles, "LARGEST_PILE", 3)
    as_owner.post(reverse("desk:triage"), {"shelf": "all", "tag": "gates"})
    assert (Pile.objects.get().name, len(Pile.objects.get().papers)) == ("the first 3 of the papers tagged “gates”", 3)


def test_a_longer_pile_costs_no_more_queries(as_owner, papers, count_queries):
    counts = []
    for pile in (papers[:2], papers):
        tab = Tab(as_owner, pile)
        for _ in pile[1:]:
            tab.mark("must")
        counts.append([count_queries(as_owner, url) for url in (tab.url, reverse("desk:pile", args=[tab.pile]))])
    assert counts[0] == counts[1]
