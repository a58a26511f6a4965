import contextlib
import io

from django.urls import reverse

from notes.evidence.summaries.queries import current_findings
from notes.exchange.examples.worked.building import add_example
from notes.passes.reading.models import Reading
from notes.passes.reading.worksheet import Worksheet
from notes.writing.cells.cells import cells_in
from notes.writing.cells.queries import runs_of
from notes.writing.texts.folio import Folio
from readings.papers.models import Paper
from tests.support.making import make_paper, make_reading, work_off


def test_the_worked_example_is_a_whole_reading_and_can_be_removed(as_owner, viewer):
    assert "See a worked example" in as_owner.get("/").text
    page = as_owner.post(reverse("examples:worked_example"), follow=True).text
    reading = Reading.objects.get()
    assert "Model-written example" in page
    assert "Tested: held" in page
    assert (reading.passes_done, reading.verdict, bool(reading.summary.finished_at)) == (3, "yes", True)
    assert current_findings(Worksheet(viewer, reading)).open == []
    said = reading.results_tables.get().outcome.sentence
    assert said == "Ahead on 2 of 2 metrics, by 0.51 to 2.04; no spread is reported."
    placed = reading.hyperparameters.exclude(place=None).values_list("name", "value")
    assert list(placed)[:4] == [("layers", "6"), ("d_model", "512"), ("heads", "8"), ("d_ff", "2048")]

    as_owner.post(reverse("examples:remove_example", args=[reading.pk]))
    assert "See a worked example" in as_owner.get("/").text


def test_the_examples_cells_print_what_is_saved_with_them(viewer):
    reading = add_example(viewer=viewer)
    slot, variables = reading.experiments.get().slot, {}
    cells = cells_in(reading.scope.texts.get(slot=slot).body, runs_of(Folio(viewer, reading.scope))[slot])
    assert len(cells) == 2
    for _, cell in cells:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(cell.code, variables)
        assert (cell.output.text, cell.stale) == (printed.getvalue().rstrip(), "")


def test_the_example_leaves_my_own_reading_of_that_paper_as_it_is(owner, viewer, as_owner):
    mine = make_reading(owner, make_paper(owner, "Attention", arxiv_id="1706.03762"), sentence="Mine.")
    example = add_example(viewer=viewer)
    assert add_example(viewer=viewer) == example
    as_owner.post(reverse("examples:remove_example", args=[example.pk]))
    assert Reading.objects.values_list("pk", "sentence").get(listed=True) == (mine.pk, "Mine.")


def test_the_practice_paper_goes_through_the_usual_extraction(as_owner):
    as_owner.post(reverse("examples:practice"))
    work_off()
    paper = Paper.objects.get()
    assert (paper.state, paper.identified) == ("ready", True)
    assert set(paper.exhibits.values_list("kind", flat=True)) == {"figure", "table"}
    assert paper.references.count() > 2
