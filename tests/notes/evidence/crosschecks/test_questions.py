import io
import json
from dataclasses import replace
from html import unescape

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils.html import strip_tags

from notes.evidence.audit.model import Audit, Finding, NamedCell, Rule, Spot, Unchecked
from notes.evidence.crosschecks import auditing
from notes.evidence.crosschecks.models import FileAudit, Ruling
from notes.evidence.crosschecks.places import Place as Shown
from notes.evidence.crosschecks.places import gathered
from notes.evidence.crosschecks.queries import audit_of, tables_of
from notes.evidence.crosschecks.signals import findings_wanted
from notes.passes.checklists.actions import pick_exhibit
from notes.passes.highlights.actions import add_highlight, remove
from notes.passes.highlights.places import PageBox, Place
from readings.papers.merging.merge import merge_papers
from readings.papers.models import PaperFile
from tests.notes.evidence.crosschecks.conftest import AGREES, ASKS, DIFFERS, KEY, pdf_with_numbers
from tests.support.audits import audit_now
from tests.support.making import give_pdf, make_paper, make_paper_with_pdf, make_reading, write
from tests.support.pdfs import paper_pdf, typeset

HTMX = {"HX-Request": "true"}
PRESSED = 'aria-pressed="true"'


def html_of(client, route, subject, **query):
    response = client.get(reverse(route, args=[subject.pk]), query)
    assert response.status_code == 200
    return response.text


def words_of(*arguments, **query):
    return " ".join(unescape(strip_tags(html_of(*arguments, **query))).split())


def decide(client, reading, key=KEY, **fields):
    return client.post(reverse("crosschecks:decide", args=[reading.pk]), {"key": key, **fields}, headers=HTMX)


def place_of(reading, spot):
    boxes = [PageBox(page=spot.page, box=box) for box in spot.boxes]
    return Place(quote=spot.words, page=spot.page, file=reading.paper.file_id, boxes=boxes)


def test_a_question_shows_both_places_and_the_sum(as_owner, audited):
    html = html_of(as_owner, "crosschecks:step", audited)
    assert "The baseline &lt;b&gt;stops&lt;/b&gt; at an accuracy of <mark>70.2</mark> there." in html
    assert "<dt>Accuracy</dt><dd><mark>71.2 ± 0.4</mark></dd>" in html
    assert f"{audited.desk_url(2)}#page=2&amp;box=" in html
    words = words_of(as_owner, "crosschecks:step", audited)
    for expected in ("2 questions", ASKS, "Table 1, p. 2 Baseline", "71.2 − 70.2 = 1.0", "Table 2 is a picture."):
        assert expected in words
    assert "differs" not in words


@pytest.mark.parametrize(("more", "folded"), [(1, 0), (2, 2), (5, 5)])
def test_many_questions_are_folded_and_none_is_lost(as_owner, audited, more, folded):
    def ask(**_):
        return [Finding(Rule.BASELINE_DIFFERS, f"key {n}", "1", 1, "Why?", "", ()) for n in range(more)]

    findings_wanted.connect(ask)
    try:
        shown, _, rest = html_of(as_owner, "crosschecks:step", audited).partition('id="audit-more"')
    finally:
        findings_wanted.disconnect(ask)
    assert [part.count('class="crosscheck"') for part in (shown, rest)] == [2 + more - folded, folded]


def test_a_long_sentence_is_cut_round_its_number():
    words = f"{'early ' * 60}41.0{' late' * 60}"
    before, number, after = Shown(Spot("Abstract", words, 1, spans=((360, 364),)), "").pieces
    assert (before[0][:8], number, after[0][-7:]) == ("… early ", ("41.0", True), " late …")
    assert len(before[0] + after[0]) < 330


def test_the_terms_of_a_column_are_laid_out_as_a_row():
    cells = tuple(NamedCell(task, "Gated", "70.0") for task in ("Cats", "Dogs", "Birds"))
    [(name, terms)] = Shown(Spot("Table 1", "", 1, table="1", cells=cells), "").rows
    assert (name, [header for header, _ in terms]) == ("Gated", ["Cats", "Dogs", "Birds"])


def test_of_three_places_the_cells_of_one_table_share_one(audited):
    [table] = tables_of(audited.paper.file_id)
    sentence, cells = Spot("Abstract", "It gains 3.6.", 1), (table.spot(0, 0), table.spot(1, 0))
    assert gathered(cells) == list(cells)
    first, second = gathered((sentence, *cells))
    assert (first, [cell.row for cell in second.cells]) == (sentence, ["Baseline", "Gated (ours)"])


def test_it_says_that_it_is_reading_and_then_tells_the_page(as_owner, reading):
    assert "still being read" in words_of(as_owner, "crosschecks:step", reading)
    waiting = reverse("crosschecks:step", args=[reading.pk]) + "?waiting"
    assert "HX-Trigger" not in as_owner.get(waiting)
    audit_now(reading.paper)
    assert "audit:changed" in as_owner.get(waiting)["HX-Trigger"]
    assert "?waiting" not in html_of(as_owner, "crosschecks:step", reading)


def test_with_nothing_found_it_says_what_was_checked(as_owner, audited, monkeypatch):
    quiet = replace(audit_of(audited.paper.file_id, "matches"), tables=tables_of(audited.paper.file_id))
    monkeypatch.setattr(auditing, "audit_paper", lambda pdf, source: quiet)
    FileAudit.objects.update(pending=True)
    audit_now(audited.paper)
    assert words_of(as_owner, "crosschecks:step", audited) == (
        "Do the numbers agree? Nothing stood out in the bold cells and averages of one table, "
        "and one number in the text matches its cell."
    )


@pytest.mark.parametrize(
    ("problem", "said"), [("", "No table could be read"), ("It is a scan.", "could not be checked. It is a scan.")]
)
def test_a_pdf_that_gives_nothing_to_check_says_why(as_owner, owner, problem, said):
    reading = make_reading(owner, make_paper_with_pdf(owner, pdf=typeset("= Words\n#lorem(300)")))
    PaperFile.objects.update(problem=problem)
    FileAudit.objects.all().delete()
    assert said in words_of(as_owner, "crosschecks:step", reading)
    assert words_of(as_owner, "crosschecks:reading_section", reading) == ""


def test_a_paper_with_no_pdf_shows_nothing(as_owner, owner):
    assert html_of(as_owner, "crosschecks:step", make_reading(owner)).strip() == ""


def test_a_dismissal_outlasts_a_rebuild_and_can_be_taken_back(as_owner, audited):
    decide(as_owner, audited, dismissed="on")
    call_command("rebuild", stdout=io.StringIO())
    section = words_of(as_owner, "crosschecks:reading_section", audited)
    assert ASKS not in section
    assert "1 question was dismissed" in section
    decide(as_owner, audited, dismissed="off")
    assert ASKS in words_of(as_owner, "crosschecks:reading_section", audited)


def test_a_doubt_is_made_once_and_reaches_the_entry(as_owner, audited):
    [finding, _] = audit_of(audited.paper.file_id, "findings").findings
    claim = add_highlight(reading=audited, kind="measured", place=place_of(audited, finding.spots[0]))
    assert [decide(as_owner, audited, doubted="on").status_code for _ in range(2)] == [204, 204]
    assert list(audited.highlights.values_list("kind", "quote", "boxes")) == [
        (kind, DIFFERS, claim.boxes) for kind in ("measured", "doubt")
    ]
    entry = as_owner.get(audited.get_absolute_url()).text
    assert (entry.count(ASKS), entry.count("71.2 − 70.2 = 1.0")) == (1, 1)


def test_a_doubt_that_was_taken_away_comes_back_with_its_comment(as_owner, audited):
    decide(as_owner, audited, "bold", doubted="on")
    doubt = audited.highlights.get()
    assert (doubt.area, doubt.page, doubt.quote[:22]) == (True, 2, "Table 1: Gated (ours),")
    write(audited.scope, doubt.slot, "Ask the authors.")
    decide(as_owner, audited, "bold", doubted="off")
    assert not audited.highlights.marked().exists()
    decide(as_owner, audited, "bold", doubted="on")
    assert audited.highlights.marked().get() == doubt
    assert audited.scope.texts.get(slot=doubt.slot).body == "Ask the authors."
    remove(highlight=audited.highlights.get())
    assert PRESSED not in html_of(as_owner, "crosschecks:step", audited)


@pytest.mark.parametrize("field", ["dismissed", "doubted"])
def test_a_question_that_is_no_longer_raised_is_refused(as_owner, audited, field):
    response = decide(as_owner, audited, "gone", **{field: "on"})
    assert response.status_code == 422
    assert "no longer raises this question" in response.text
    assert not Ruling.objects.exists()


def test_a_decision_is_its_readers_own(client, owner, teammate, audited):
    client.force_login(owner)
    decide(client, audited, dismissed="on")
    client.force_login(teammate)
    assert "<button" not in html_of(client, "crosschecks:step", audited)
    assert decide(client, audited, dismissed="off").status_code == 403
    assert ASKS in words_of(client, "crosschecks:paper_section", audited.paper)
    assert PRESSED not in html_of(client, "crosschecks:step", make_reading(teammate, audited.paper))


def test_decisions_go_with_their_reading_into_a_merge(as_owner, owner, audited):
    decide(as_owner, audited, doubted="on")
    decide(as_owner, audited, "bold", dismissed="on")
    kept = audit_now(make_paper_with_pdf(owner, "A Twin", pdf=pdf_with_numbers()))
    merge_papers(kept=kept, merged=audited.paper, by=owner)
    assert html_of(as_owner, "crosschecks:step", audited).count(PRESSED) == 2


def test_a_new_version_has_its_own_audit(as_owner, audited, monkeypatch):
    monkeypatch.setattr(auditing, "audit_paper", lambda pdf, source: Audit())
    give_pdf(audited.paper, paper_pdf())
    assert "still being read" in words_of(as_owner, "crosschecks:step", audited)
    audit_now(audited.paper)
    assert ASKS not in words_of(as_owner, "crosschecks:step", audited)


def test_a_tables_checklist_has_the_questions_about_it(as_owner, audited):
    table, figure = (audited.paper.exhibits.get(kind=kind) for kind in ("table", "figure"))
    assert "/audit/?table=1" in html_of(as_owner, "checklists:checklist", pick_exhibit(reading=audited, exhibit=table))
    assert "/audit/" not in html_of(as_owner, "checklists:checklist", pick_exhibit(reading=audited, exhibit=figure))
    words = words_of(as_owner, "crosschecks:step", audited, table="7")
    assert ("Why is this bold?" in words, ASKS in words) == (True, False)


def test_a_higher_room_adds_questions_about_other_papers(as_owner, owner, audited):
    other = make_paper(owner, "An Earlier Paper")
    there = Spot("Table 3 of Earlier", "Baseline, Accuracy: 75.0", 4, table="3", url=other.get_absolute_url())
    here = tables_of(audited.paper.file_id)[0].spot(0, 0)

    def more(**kwargs):
        return [
            Finding(Rule.BASELINE_DIFFERS, "far", "1", 2, "Lower?", "", (there, here)),
            Unchecked("", "Unsure."),
        ]

    findings_wanted.connect(more)
    html = html_of(as_owner, "crosschecks:step", audited)
    decide(as_owner, audited, "far", doubted="on")
    findings_wanted.disconnect(more)
    assert f'<a href="{other.get_absolute_url()}">Table 3 of Earlier' in html
    assert "Unsure." in html
    assert audited.highlights.get().page == 2


@pytest.mark.parametrize("has_boxes", [True, False])
def test_a_measured_claim_is_offered_its_cell_and_then_shows_it(as_owner, audited, has_boxes):
    audit = audit_of(audited.paper.file_id, "matches", "findings")
    place = place_of(audited, audit.matches[0].text) if has_boxes else Place(quote=AGREES)
    claim = add_highlight(reading=audited, kind="measured", place=place)
    add_highlight(reading=audited, kind="measured", place=place_of(audited, audit.findings[0].spots[0]))
    add_highlight(reading=audited, kind="measured", place=Place(quote="The gated network reaches"))
    offer = "Table 1: Gated (ours), Accuracy: 74.8 ± 0.3 Use this cell as its support"
    assert words_of(as_owner, "highlights:ledger", audited).count("Use this cell") == 1
    assert offer in words_of(as_owner, "highlights:card", claim)
    table = audited.paper.exhibits.get(kind="table")
    assert f'name="support" value="{table.pk}"' in html_of(as_owner, "highlights:card", claim)
    as_owner.post(reverse("highlights:change", args=[claim.pk]), {"support": table.pk}, headers=HTMX)
    ledger = words_of(as_owner, "highlights:ledger", audited)
    assert ("Gated (ours), Accuracy: 74.8" in ledger, "Use this cell" in ledger) == (True, False)


def test_the_pane_gets_each_number_with_its_cell(as_owner, audited):
    def numbers():
        return json.loads(html_of(as_owner, "crosschecks:marks", audited))["numbers"]

    match, questioned = numbers()
    assert (match["agrees"], questioned["agrees"], questioned["words"]) == (True, False, ASKS)
    decide(as_owner, audited, dismissed="on")
    assert numbers() == [match]
    (left, top, right, bottom), (x0, y0, x1, y1) = match["table"], match["cell"]
    assert left <= x0 < x1 <= right
    assert top <= y0 < y1 <= bottom
    assert ({box["page"] for box in match["boxes"]}, match["page"]) == ({1}, 2)


def test_the_questions_take_a_fixed_number_of_queries(as_owner, audited, django_assert_max_num_queries):
    decide(as_owner, audited, doubted="on")
    decide(as_owner, audited, "bold", doubted="on")
    with django_assert_max_num_queries(8):
        html_of(as_owner, "crosschecks:step", audited)
