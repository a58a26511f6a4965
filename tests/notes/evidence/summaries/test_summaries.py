import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import parse
from notes.evidence.critique.template import DEFAULT_TEMPLATE, PROMPTS
from notes.evidence.summaries.models import BODY, Summary
from notes.evidence.summaries.queries import current_findings
from notes.exchange.exports.documents import Document
from notes.passes.highlights.actions import add_highlight, set_stance, settle
from notes.passes.highlights.places import Place
from notes.passes.reading.models import Reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.models import Text
from readings.teams.access import Viewer
from tests.support.making import make_paper, make_paper_with_pdf, make_reading, write
from tests.support.processes import ROOT
from tests.support.tables import confirmed_table

EXAMPLE = (ROOT / "notes/exchange/examples/worked/summary.md").read_text()
HTMX = {"HX-Request": "true"}


@pytest.fixture
def reading(owner):
    return make_reading(owner, shared=True, sentence="It gates every unit.", doubts="One seed only.")


def at(name, reading):
    return reverse(f"summaries:{name}", args=[reading.pk])


def body():
    return Text.objects.get(slot=BODY).body


def panel(client, reading):
    return BeautifulSoup(client.get(desk(reading), headers={"X-Panel": "1"}).text, "html.parser")


def desk(reading):
    return reverse("desk:summary", args=[reading.pk])


def draft_of(client, reading):
    return panel(client, reading).select_one("#summary-text textarea").text.removeprefix("\n")


def touch(client, reading, edit=lambda draft: draft):
    """What the browser sends when the draft is first written in."""
    passages = panel(client, reading).select_one("#summary-drafted [name=passages]")["value"]
    write(reading.scope, BODY, edit(draft_of(client, reading)))
    assert client.post(at("taken", reading), {"passages": passages}).status_code == 204


def offer(client, reading):
    found = panel(client, reading).select_one("#summary-offer .summary-offer > span")
    return found and found.text


def mark(reading, kind, quote, **options):
    return add_highlight(reading=reading, kind=kind, place=Place(quote=quote, page=2), **options)


def test_the_draft_holds_what_the_reader_wrote_each_in_its_part(as_owner, owner):
    paper = make_paper_with_pdf(owner, "Gated Units")
    answers = {"context": "After LSTMs.", "contributions": "- A gate\n- A proof", "correctness": "Needs big batches."}
    answers |= {"argument": "## Why\nGates skip work.", "doubts": "One seed.", "limitations": "English only."}
    reading = make_reading(owner, paper, sentence="It gates.", **answers)
    reading.key_exhibit = paper.exhibits.filter(kind="figure").first()
    reading.save()
    for prompt, choice in {"category": "training", "correctness": "doubtful", "clarity": "uneven"}.items():
        reading.answers.create(prompt=prompt, choice=choice)
    work = paper.references.exclude(work=None).first().work
    reading.picks.create(prompt="context", work=work)
    table = confirmed_table(reading=reading, text="Model,BLEU ↑\nRival,26.36\nOurs,28.4", title="Scores")
    write(reading.scope, mark(reading, "doubt", "It costs $5 or $6.").slot, "Says who?")
    settle(highlight=mark(reading, "doubt", "Laid to rest."))
    measured = mark(reading, "measured", "Errors fall, see Table 1.")
    mark(reading, "believed", "We suspect sparsity.")
    mark(reading, "speculated", "It may scale.")
    mark(reading, "believed", "A proof", own_words=True)
    mark(reading, "highlight", "Merely marked.")

    source = draft_of(as_owner, reading)
    expected = {
        Part.ABSTRACT: ["It gates.", "Clarity: uneven."],
        Part.PROBLEM: ["Category: training method.", "After LSTMs.", work.name],
        Part.IDEA: ["A gate", "A proof Believed claim.", "Believed claim: “We suspect sparsity.”"],
        Part.RESULTS: ["Gates skip work.", "Measured claim (Table 1): “Errors fall"],
        Part.LIMITATIONS: ["doubtful. Needs big batches.", "English only.", "One seed.", "Says who?", "It may scale."],
    }
    for part, phrases in expected.items():
        for phrase in phrases:
            assert phrase in parse(source).text_of(part)
    assert source.count("A proof") == 1
    assert f"[p. 2]({measured.get_absolute_url()})" in source
    assert source.index("## 4") < source.index(table.embed) < source.index("## 5")
    assert not parse(source).within(Part.VERDICT)
    assert not any(words in source for words in ("Laid to rest", "Merely marked", *PROMPTS.values(), "Symbol"))
    page = as_owner.get(at("preview", reading)).text
    assert all(words in page for words in ("26.36", reading.key_exhibit.image_url, "It costs $5 or $6."))
    assert f'data-insert="{table.embed}"' in as_owner.get(at("embeds", reading)).text


def test_a_look_begins_nothing(as_owner, reading, client_of, teammate):
    with CaptureQueriesContext(connection) as queries:
        panel(as_owner, reading)
        for name in ("offer", "checks", "embeds", "preview", "read", "begin"):
            assert as_owner.get(at(name, reading)).status_code in (200, 302)
    assert not any(query["sql"].startswith(("INSERT", "UPDATE")) for query in queries)
    as_owner.post(at("verdict", reading), {"verdict": "no"})
    as_owner.post(at("finish", reading))
    assert not Summary.objects.exists()
    assert "has not written a summary" in panel(client_of(teammate), reading).text
    assert as_owner.get(at("begin", reading)).url == as_owner.post(at("begin", reading)).url == desk(reading)


def test_the_first_words_begin_the_summary_with_the_papers_code_and_my_memory(as_owner, owner, reading):
    as_owner.post(at("use", reading), {"bytes_available": "24 GiB"})
    other = make_reading(owner, make_paper(owner, "Another", code_url="https://example.org/code"))
    write(other.scope, BODY, "Mine.")
    assert (other.summary.code_url, other.summary.bytes_available) == ("https://example.org/code", 24 * 2**30)


def test_what_is_new_is_offered_and_added_once(as_owner, reading):
    touch(as_owner, reading, lambda draft: draft.replace("It gates every unit.", "Each unit has a gate."))
    assert offer(as_owner, reading) is None
    claims = [mark(reading, "measured", "Errors fall."), mark(reading, "believed", "We suspect sparsity.")]
    write(reading.scope, "answer.limitations", "English only.")
    assert offer(as_owner, reading) == "2 claims and the limitations are not in the summary yet."
    as_owner.post(at("add", reading))
    once = body()
    as_owner.post(at("add", reading))
    assert body() == once
    assert "Errors fall." in parse(once).text_of(Part.RESULTS)
    assert parse(once).text_of(Part.ABSTRACT) == "Each unit has a gate."

    set_stance(highlight=claims[0], stance="unsure")
    assert offer(as_owner, reading) == "1 claim has changed."
    as_owner.post(at("add", reading))
    assert (body().count("Errors fall."), body().count("I am not sure.")) == (1, 1)

    write(reading.scope, BODY, "## Verdict\nNo.")
    assert offer(as_owner, reading) is None


def test_a_declined_offer_is_not_made_again(as_owner, reading):
    touch(as_owner, reading)
    mark(reading, "speculated", "It may scale.")
    passages = panel(as_owner, reading).select_one("#summary-offer [name=passages]")["value"]
    assert as_owner.post(at("taken", reading), {"passages": "[1"}, headers=HTMX).status_code == 422
    assert offer(as_owner, reading) == "1 claim is not in the summary yet."
    as_owner.post(at("taken", reading), {"passages": passages})
    assert offer(as_owner, reading) is None
    assert "It may scale" not in body()


def test_an_emptied_summary_can_have_its_headings_back(as_owner, reading):
    touch(as_owner, reading)
    write(reading.scope, BODY, "")
    assert offer(as_owner, reading) == "The summary is empty."
    as_owner.post(at("add", reading))
    assert set(parse(body()).headings) == set(Part)
    assert "It gates" not in body()


def test_a_summary_that_holds_the_templates_prompts_opens_whole_and_is_checked(as_owner, viewer, reading):
    write(reading.scope, BODY, DEFAULT_TEMPLATE.replace("## 1", "It gates every unit.\n\nOne seed only.\n\n## 1"))
    write(reading.scope, BODY, DEFAULT_TEMPLATE.replace("## 1", "My own words.\n\n## 1"))
    assert draft_of(as_owner, reading) == body()
    assert offer(as_owner, reading) is None
    assert [each.rule for each in current_findings(Worksheet(viewer, reading)).open] == ["empty-section"] * 7
    assert "Spend most of your words" not in as_owner.get(at("read", reading)).text


def test_more_claims_cost_the_panel_no_more_queries(as_owner, reading, django_assert_num_queries):
    touch(as_owner, reading)
    mark(reading, "measured", "The first.")
    with CaptureQueriesContext(connection) as baseline:
        panel(as_owner, reading)
    for number in range(20):
        mark(reading, "believed", f"Claim {number}.")
    with django_assert_num_queries(len(baseline)):
        assert offer(as_owner, reading) == "21 claims are not in the summary yet."


def test_a_paste_replaces_only_the_version_that_was_seen(as_owner, reading):
    write(reading.scope, BODY, "Mine.")
    refused = as_owner.post(at("begin", reading), {"pasted": "Another one", "version": 0}, headers=HTMX)
    assert (refused.status_code, body()) == (422, "Mine.")
    as_owner.post(at("begin", reading), {"pasted": "Another one", "version": 1})
    assert body() == "Another one"
    assert Text.objects.get(slot=BODY).revisions.filter(body="Mine.").exists()


@pytest.mark.parametrize("words", ["the gains are partly due to tuning", "Partly.", "Yes, as my baseline."])
def test_no_prose_changes_a_chosen_verdict(as_owner, reading, words):
    as_owner.post(at("verdict", reading), {"verdict": "no"})
    write(reading.scope, BODY, f"## Verdict\n{words}")
    as_owner.post(at("begin", reading), {"pasted": f"Verdict\n{words}", "version": 1})
    as_owner.post(at("finish", reading))
    reading.refresh_from_db()
    assert (reading.verdict, bool(reading.summary.finished_at)) == ("no", True)
    assert ("You chose “No”, but" in panel(as_owner, reading).text) == ("tuning" not in words)
    assert "<strong>Useful to me: no.</strong>" in as_owner.get(at("read", reading)).text
    assert "Useful to me: no." in Document(Viewer.of(reading.reader), reading.scope, whole=False).html


def test_pasted_plain_text_is_understood(as_owner, reading):
    pasted = "Abstract\r\nFine work.\r\n\r\n2 Notation\r\nSymbol\tMeaning\r\n$n$\ttokens\r\n\r\n"
    pasted += "Verdict\r\nIn part, since it is slow."
    as_owner.post(at("begin", reading), {"pasted": pasted})
    page = as_owner.get(at("read", reading)).text
    assert '<h2 id="part-notation">' in page
    assert "<td>tokens</td>" in page
    reading.refresh_from_db()
    assert reading.verdict == "in_part"


def test_the_verdict_is_needed_to_finish_and_filters_the_dashboard(as_owner, reading):
    touch(as_owner, reading)
    assert "give your reason" in as_owner.post(at("finish", reading), {"verdict": "no"}, headers=HTMX).text
    as_owner.post(at("verdict", reading), {"verdict": ""})
    write(reading.scope, BODY, body() + "The gains are partly due to tuning.")
    assert "choose whether" in as_owner.post(at("finish", reading), headers=HTMX).text
    write(reading.scope, BODY, body().replace("The gains", "Yes, though the gains"))
    assert not Reading.objects.get().verdict
    as_owner.post(at("finish", reading))
    assert Summary.objects.get().finished_at
    assert reading.paper.title in as_owner.get("/", {"shelf": "all", "verdict": "yes"}).text
    assert reading.paper.title not in as_owner.get("/", {"shelf": "all", "verdict": "no"}).text


def test_a_finding_stays_dismissed_while_the_text_moves(as_owner, viewer, reading):
    write(reading.scope, BODY, "## 3 The core idea\n\n$$\\beta + 1$$")
    [finding] = [each for each in current_findings(Worksheet(viewer, reading)).open if each.rule == "undefined-symbol"]
    assert 'data-rule="undefined-symbol"' not in as_owner.post(at("dismiss", reading), {"dismiss": finding.key}).text
    write(reading.scope, BODY, "Preamble.\n\n" + body())
    assert 'data-rule="undefined-symbol"' not in as_owner.get(at("checks", reading)).text
    assert 'data-rule="undefined-symbol"' in as_owner.post(at("dismiss", reading), {"restore": finding.key}).text


def test_the_example_passes_its_checks_and_is_set_like_a_paper(as_owner, viewer, reading, client_of, teammate):
    as_owner.post(at("begin", reading), {"pasted": EXAMPLE})
    assert current_findings(Worksheet(viewer, reading)).open == []
    beside = panel(client_of(teammate), reading)
    assert "The Transformer drops recurrence" in beside.text
    assert not beside.select("textarea, form, button")
    page = client_of(teammate).get(at("read", reading)).text
    assert 'Eq. (<a class="equation-link" href="#eq-3">3</a>)' in page
    assert "data-symbols=" in page
    assert "<textarea" not in page
    section = as_owner.get(reverse("desk:reading_sections", args=[reading.pk])).text
    assert "The Transformer drops recurrence" in section
    assert "<strong>Useful to me: yes.</strong>" in section


def test_memory_is_weighed_and_a_bad_field_loses_no_other(as_owner, reading):
    fields = {"tokens": 8192, "bytes_available": "1 GiB", "bytes_needed": "lots", "code_url": "javascript:alert(1)"}
    answer = as_owner.post(at("use", reading), fields).text
    assert "2 GiB" in answer
    assert answer.count("was not saved") == 2
    summary = Summary.objects.get()
    assert (summary.fits, summary.code_url) == (False, "")
    assert "2 GiB" in as_owner.get(at("read", reading)).text


def test_an_owner_edits_the_librarys_template(as_owner, library, reading, client_of, teammate):
    url = reverse("summaries:template", args=[library.pk])
    template = "## Abstract\nSay it briefly.\n## Ethics\n\nWho could be harmed?\n\n## Verdict\n"
    assert client_of(teammate).post(url, {"body": template}).status_code == 403
    assert "needs the heading" in as_owner.post(url, {"body": "## Abstract"}).text
    as_owner.post(url, {"body": template})
    expected = (
        "## Abstract\nIt gates every unit.\n\n## Ethics\n\n\n## Limitations\n**Doubts:** One seed only.\n\n## Verdict\n"
    )
    assert draft_of(as_owner, reading) == expected
    touch(as_owner, reading)
    as_owner.post(url, {"reset": ""})
    assert "Who could be harmed?" in panel(as_owner, reading).select_one("[data-prompts]")["data-prompts"]


def test_a_figure_of_another_library_is_not_embedded(as_owner, reading, stranger):
    foreign = make_paper_with_pdf(stranger, "Foreign").exhibits.first()
    write(reading.scope, BODY, f"![[exhibit:{foreign.pk}]]")
    page = as_owner.get(at("read", reading)).text
    assert "removed, or is not shared" in page
    assert str(foreign.pk) not in page
