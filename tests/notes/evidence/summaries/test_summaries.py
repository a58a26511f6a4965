import pytest
from django.urls import reverse

from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import parse
from notes.evidence.results.actions import paste_table
from notes.evidence.summaries.models import BODY, Summary
from notes.evidence.summaries.queries import current_findings
from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.places import Place
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.models import Text
from tests.support.making import make_paper_with_pdf, make_reading, write
from tests.support.processes import ROOT

EXAMPLE = (ROOT / "notes/exchange/examples/worked/summary.md").read_text()


@pytest.fixture
def reading(owner):
    return make_reading(owner, shared=True, sentence="It gates every unit.", doubts="One seed only.")


def at(name, reading):
    return reverse(f"summaries:{name}", args=[reading.pk])


def body():
    return Text.objects.get(slot=BODY).body


def test_the_draft_holds_what_the_reader_wrote_each_in_its_part(as_owner, owner):
    paper = make_paper_with_pdf(owner, "Gated Units")
    reading = make_reading(owner, paper, sentence="It gates.", doubts="One seed.", limitations="English only.")
    reading.key_exhibit = paper.exhibits.filter(kind="figure").first()
    reading.save()
    table = paste_table(reading=reading, text="Model,BLEU ↑\nRival,26.36\nOurs,28.4", title="Scores")
    doubt = add_highlight(reading=reading, kind="doubt", place=Place(quote="It costs $5 or $6.", page=2))
    write(reading.scope, doubt.slot, "Says who?")
    as_owner.post(at("begin", reading))
    draft = parse(body())
    assert draft.text_of(Part.ABSTRACT) == "It gates."
    assert all(words in draft.text_of(Part.LIMITATIONS) for words in ("English only.", "One seed.", "Says who?"))
    assert body().index("## 4") < body().index(table.embed) < body().index("## 5")
    assert not draft.within(Part.VERDICT)
    page = as_owner.get(at("read", reading)).text
    assert "26.36" in page
    assert reading.key_exhibit.image_url in page
    assert "It costs $5 or $6." in page
    assert "Spend most of your words" not in page
    assert f'data-insert="{table.embed}"' in as_owner.get(at("write", reading)).text


def test_beginning_twice_replaces_nothing(as_owner, reading):
    as_owner.post(at("begin", reading))
    write(reading.scope, BODY, "Mine.")
    as_owner.post(at("begin", reading))
    refused = as_owner.post(at("begin", reading), {"pasted": "Another one"})
    assert (refused.status_code, body()) == (422, "Mine.")
    assert "Another one" in refused.text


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
    as_owner.post(at("begin", reading))
    assert "needs its verdict" in as_owner.post(at("finish", reading), follow=True).text
    write(reading.scope, BODY, body() + "\nYes, as my baseline.")
    as_owner.post(at("finish", reading))
    assert Summary.objects.get().finished_at
    assert reading.paper.title in as_owner.get("/", {"shelf": "all", "verdict": "yes"}).text
    assert reading.paper.title not in as_owner.get("/", {"shelf": "all", "verdict": "no"}).text
    as_owner.post(at("verdict", reading), {"verdict": "no"})
    write(reading.scope, BODY, body() + " More.")
    assert "reads as another one" in as_owner.get(at("checks", reading)).text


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
    page = client_of(teammate).get(at("write", reading), follow=True).text
    assert 'Eq. (<a class="equation-link" href="#eq-3">3</a>)' in page
    assert "data-symbols=" in page
    assert "<textarea" not in page
    section = as_owner.get(reverse("desk:reading_sections", args=[reading.pk])).text
    assert "The Transformer drops recurrence" in section
    assert "<strong>Useful to me: yes.</strong>" in section


def test_memory_is_weighed_and_a_bad_field_loses_no_other(as_owner, reading):
    as_owner.post(at("begin", reading))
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
    as_owner.post(at("begin", reading))
    assert body().startswith("## Abstract\nSay it briefly.\n\nIt gates every unit.\n\n## Ethics")
    assert "Who could be harmed" not in as_owner.get(at("read", reading)).text


def test_a_figure_of_another_library_is_not_embedded(as_owner, reading, stranger):
    foreign = make_paper_with_pdf(stranger, "Foreign").exhibits.first()
    write(reading.scope, BODY, f"![[exhibit:{foreign.pk}]]")
    page = as_owner.get(at("read", reading)).text
    assert "removed, or is not shared" in page
    assert str(foreign.pk) not in page
