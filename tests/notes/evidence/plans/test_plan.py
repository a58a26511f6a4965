import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from django.urls import reverse

from notes.evidence.plans import actions
from notes.evidence.plans.outline import plan_parts
from notes.evidence.plans.plan import Plan
from notes.evidence.plans.runs import read_runs
from notes.evidence.results.cells import scored_cells
from notes.passes.highlights.actions import add_highlight, set_to_check, settle
from notes.passes.highlights.places import Place
from notes.passes.reading.actions import choose
from notes.passes.reading.worksheet import Worksheet
from notes.writing.cells.actions import save_output
from notes.writing.cells.outputs import Output
from readings.site.refusals import Refused
from tests.support.making import make_paper_with_pdf, make_reading, write
from tests.support.tables import confirmed_table


@pytest.fixture
def reading(owner):
    return make_reading(owner, make_paper_with_pdf(owner, code_url="https://github.com/lab/gates.git"), shared=True)


@pytest.fixture
def post(as_owner):
    return lambda name, row, /, **fields: as_owner.post(
        reverse(f"plans:{name}", args=[row.pk]), fields, headers={"HX-Request": "true"}
    )


def under_test(reading, words="We suspect that gates help."):
    return set_to_check(
        highlight=add_highlight(reading=reading, kind="believed", place=Place(quote=words)), to_check=True
    ).experiment


@pytest.mark.parametrize(
    ("selected", "row"),
    [
        ("a stack of N = 6 identical layers", ("N", "6")),
        ("dmodel=512.", ("dmodel", "512")),
        ("a batch size of 25,000", ("batch size", "25,000")),
        ("8 heads.", ("heads", "8")),
        ("the learning rate was 3e-4", ("learning rate", "3e-4")),
        ("cosine schedule", ("cosine schedule", "")),
    ],
)
def test_a_selection_is_split_into_name_and_value(selected, row):
    assert actions.name_and_value(selected) == row


def test_the_category_sets_the_guidance_and_its_jumps(reading, as_owner):
    assert "Choose the paper’s category" in as_owner.get(reading.desk_url(3)).text
    choose(reading=reading, prompt="category", choice="architecture")
    actions.add_hyperparameter(reading=reading, name="warm up", source="not_stated")
    page = as_owner.get(reading.desk_url(3)).text
    assert "layer for layer" in page
    assert "https://github.com/lab/gates/issues?q=warm%20up" in page


def test_hyperparameters_list_their_risks_and_leave_as_yaml(reading, post, as_owner):
    post("take_hyperparameter", reading, selection=Place(quote="h = 8 heads", page=2).model_dump_json())
    for name, value in [("lr", "3e-4"), ("lr", "no"), ("a: b\n#", "[x")]:
        listed = post("add_hyperparameter", reading, name=name, value=value, source="guess").text
    assert "guessed or not stated: lr, lr," in listed
    assert reading.hyperparameters.first().place.get_absolute_url() in listed
    exported = as_owner.get(reverse("exports:hyperparameters", args=[reading.pk])).getvalue()
    assert yaml.safe_load(exported) == {"h": 8, "lr": 0.0003, "lr_2": "no", "a: b\n#": "[x"}


def test_progress_counts_essential_components_and_a_removed_one_comes_back(reading, post):
    first, second, third = (actions.add_component(reading=reading, name=name) for name in "abc")
    post("component", first, progress="done")
    post("component", second, essential="off", progress="done")
    assert "1 of 1 essential" in post("component", third, removed="on").text
    assert "1 of 2 essential" in post("component", third, removed="off").text


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("add_component", {"name": ""}),
        ("add_hyperparameter", {"source": "hearsay"}),
        ("add_hyperparameter", {"name": "x" * 101}),
        ("add_reproduction", {"numbers": "1"}),
    ],
)
def test_a_bad_row_is_refused(viewer, reading, post, name, fields):
    assert post(name, reading, **fields).status_code == 422
    assert Plan(Worksheet(viewer, reading)).is_empty


def test_an_outcome_shows_on_the_claim_and_in_the_entry(reading, post, client_of, teammate):
    experiment = under_test(reading)
    assert post("experiment", experiment, repository_url="javascript:x").status_code == 422
    post(
        "experiment", experiment, outcome="failed", repository_url="https://example.org/mine", pasted_output="<loss> 2"
    )
    reader = client_of(teammate)
    for url in (reading.get_absolute_url(), reverse("highlights:ledger", args=[reading.pk])):
        assert "Tested: failed" in reader.get(url).text
    assert "&lt;loss&gt; 2" in reader.get(reading.desk_url(3)).text
    assert reading.highlights.get().settled


@pytest.mark.parametrize(("numbers", "misses"), [("27.0 27.4 27.2", False), ("25.1 ± 0.2", True)])
def test_a_reproduction_is_judged_by_the_spread(reading, post, numbers, misses):
    cell = next(scored_cells([confirmed_table(reading=reading, text="Method,BLEU\nOurs,27.3 ± 0.3")]))
    said = post("add_reproduction", reading, cell=cell.key, numbers=numbers).text
    assert ("See the usual causes" in said, "within the spread" in said) == (misses, not misses)


@pytest.mark.parametrize("typed", ["", "27,1", "about right"])
def test_runs_that_are_unclear_are_refused(typed):
    with pytest.raises(Refused):
        read_runs(typed)


def test_the_notebook_is_valid_and_has_prose_maths_cells_and_outputs(reading, as_owner):
    code = "print(1)\nplot([1, 2])\n"
    text = write(reading.scope, under_test(reading).slot, f"Is \\(x^2\\) it?\n\n```python\n{code}```\n\nYes.")
    output = {
        "pieces": [{"kind": "stdout", "text": "1\n"}, {"kind": "error", "text": "Trace\nValueError: no"}],
        "charts": [{"lines": [{"points": [[0, 1], [1, 2]]}]}, {"bars": [{"edges": [0, 1], "heights": [2]}]}],
    }
    save_output(text=text, index=0, code=code, output=Output.model_validate(output))
    notebook = nbformat.reads(as_owner.get(reverse("exports:jupyter", args=[reading.pk])).getvalue().decode(), 4)
    nbformat.validate(notebook)
    helper, cell = (each for each in notebook.cells if each.cell_type == "code")
    assert "import matplotlib.pyplot" in helper.source
    assert [each.output_type for each in cell.outputs] == ["stream", "error", "display_data", "display_data"]
    assert {"Is $x^2$ it?", "Yes."} <= {each.source for each in notebook.cells}


def test_a_longer_plan_costs_no_more_queries(reading, as_owner, count_queries):
    def grow(number):
        actions.take_hyperparameter(reading=reading, place=Place(quote=f"h = {number}", page=1))
        actions.add_component(reading=reading, name=f"Part {number}")
        under_test(reading, f"Untried claim {number}")
        write(reading.scope, under_test(reading, f"Claim {number}").slot, "```python\n1\n```")

    grow(0)
    urls = [reading.desk_url(3), reverse("desk:reading_sections", args=[reading.pk])]
    as_owner.get(urls[0])  # The first visit queues the reading of the PDF's maths.
    before = [count_queries(as_owner, url) for url in urls]
    for number in range(1, 5):
        grow(number)
    assert [count_queries(as_owner, url) for url in urls] == before


def groundwork(page):
    return {each["id"].removeprefix("groundwork-"): each.get_text(" ") for each in soup(page).select(".groundwork")}


def soup(page):
    return BeautifulSoup(page.text, "html.parser")


@pytest.fixture
def twice_read(reading):
    for key, words in {
        "sentence": "Gates help.[^1]\n\n[^1]: Mostly.",
        "contributions": "- Gates cost nothing",
        "doubts": "Only one seed.",
        "argument": "Table 1 shows it.",
    }.items():
        write(reading.scope, f"answer.{key}", words)
    choose(reading=reading, prompt="category", choice="architecture")
    add_highlight(reading=reading, kind="believed", place=Place(quote="We suspect <b>depth</b>.", page=1))
    add_highlight(reading=reading, kind="measured", place=Place(quote="It gains 2 BLEU.", page=2))
    settle(highlight=add_highlight(reading=reading, kind="doubt", place=Place(quote="Laid to rest.")), settled=True)
    reading.highlights.create(kind="believed", quote="Gates cost nothing", own_words=True)
    return reading


def test_each_step_shows_once_what_the_earlier_passes_said(twice_read, as_owner):
    page = as_owner.get(twice_read.desk_url(3), headers={"X-Panel": "1"})
    shown = groundwork(page)
    for step, words in [
        ("contribution", "Gates help."),
        ("contribution", "Gates cost nothing"),
        ("contribution", "We suspect <b>depth</b>."),
        ("architecture", "Category: Architecture"),
        ("experiments", "Table 1 shows it."),
        ("experiments", "It gains 2 BLEU."),
        ("guidance", "Only one seed."),
    ]:
        assert words in shown[step]
        assert " ".join(shown.values()).count(words) == 1
    assert ("Laid to rest" in page.text, shown["adaptation"]) == (False, "")
    assert soup(page).select(".groundwork [id]") == []
    assert not twice_read.scope.texts.filter(slot__startswith="plan.").exists()


def test_the_steps_are_sent_again_only_when_an_earlier_pass_has_changed(twice_read, as_owner):
    url = soup(as_owner.get(twice_read.desk_url(3))).select_one(".plan > [hx-get]")["hx-get"]
    assert as_owner.get(url).status_code == 204
    write(twice_read.scope, "answer.doubts", "Two seeds.")
    assert "Two seeds." in groundwork(as_owner.get(url))["guidance"]


def test_the_notebook_has_what_the_earlier_passes_said_and_the_reading_has_it_once(twice_read, as_owner, viewer):
    write(twice_read.scope, "plan.code", "```python\nhist([1])\n```")
    notebook = nbformat.reads(as_owner.get(reverse("exports:jupyter", args=[twice_read.pk])).getvalue().decode(), 4)
    whole = "\n".join(cell.source for cell in notebook.cells)
    order = ["hist([1])", "1 Contribution", "Gates cost nothing", "4 Experiments", "It gains 2 BLEU. (p. 2)"]
    assert [whole.index(words) for words in order] == sorted(whole.index(words) for words in order)
    assert "6 Adaptation" not in whole
    assert [part.key for part in plan_parts(Plan(Worksheet(viewer, twice_read)))] == ["plan.code"]


def test_the_papers_numbers_are_fetched_apart_from_the_panel(reading, as_owner):
    confirmed_table(reading=reading, text="Method,BLEU\nOurs,27.3")
    panel = as_owner.get(reading.desk_url(3), headers={"X-Panel": "1"})
    assert "Ours" not in panel.text
    chooser = as_owner.get(soup(panel).select_one(".claimed-numbers")["hx-get"])
    assert "Ours" in chooser.text
    assert as_owner.get(soup(chooser).div["hx-get"]).status_code == 204


def test_a_step_shows_the_first_of_many_claims_and_the_notebook_has_all(reading, as_owner):
    for page in range(12, 0, -1):
        reading.highlights.create(kind="measured", quote=f"Claim {page}.", page=page)
    shown = groundwork(as_owner.get(reading.desk_url(3)))["experiments"]
    assert [words in shown for words in ("Claim 1.", "Claim 8.", "Claim 9.", "The others")] == [True, True, False, True]
    assert b"Claim 12." in as_owner.get(reverse("exports:jupyter", args=[reading.pk])).getvalue()
