import io
import json

import pytest
from pypdf import PdfWriter, Transformation
from pypdf.generic import RectangleObject

from readings.pdf import extract
from readings.pdf.report import inspect
from tests.support.pdfs import ABSTRACT, AUTHORS, SUSPICION, paper_pdf
from tests.support.words import words_in


def words(path, page, *boxes):
    return " ".join(word for box in boxes for word in words_in(path, page, box))


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("bookmarks", [True, False])
def test_a_paper_is_taken_apart(read, columns, bookmarks):
    found = read(paper_pdf(arxiv_id="2101.00001v3", columns=columns, bookmarks=bookmarks))

    assert (found.title, found.authors, found.abstract) == ("Gates Help Small Networks Learn", AUTHORS, ABSTRACT)
    assert (found.arxiv_id, found.arxiv_version, found.year, found.problem) == ("2101.00001", 3, 2021, None)
    assert [(s.number, s.title, s.level, s.role) for s in found.sections] == [
        ("", "Abstract", 1, "abstract"),
        ("1", "Introduction", 1, "introduction"),
        ("2", "Method", 1, None),
        ("2.1", "Training", 2, None),
        ("3", "Results", 1, None),
        ("4", "Limitations", 1, "limitations"),
        ("5", "Conclusion", 1, "conclusion"),
        ("", "References", 1, "references"),
    ]
    assert [(e.kind, e.label, e.caption, e.page) for e in found.exhibits] == [
        ("figure", "1", "Error against training steps.", 1),
        ("table", "1", "Accuracy over five seeds.", 2),
    ]
    assert [(r.key, r.title, r.year, r.arxiv_id, r.doi) for r in found.references] == [
        ("1", "Attention is all you need", 2017, "1706.03762", None),
        ("2", "Layer normalization", 2016, "1607.06450", None),
        ("3", "Deep residual learning for image recognition", 2016, None, "10.1109/cvpr.2016.90"),
    ]
    assert [c.sentence for c in found.references[1].citations] == ["Earlier work took step 2 towards this goal [2]."]
    assert [(hedge.kind, hedge.sentence) for hedge in found.hedges] == [
        ("believed", SUSPICION),
        ("speculated", "Gates may also help larger networks in future work."),
    ]


def stored_sideways_and_cropped(content):
    """The same pages as some tools save them: turned in the file, turned back for display, with a crop box."""
    writer = PdfWriter(clone_from=io.BytesIO(content))
    for page in writer.pages:
        page.add_transformation(Transformation().rotate(90).translate(792, 0))
        page.mediabox, page.cropbox = RectangleObject((0, 0, 792, 612)), RectangleObject((20, 40, 780, 600))
        page.rotate(90)
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(("store", "size"), [(bytes, (612, 792)), (stored_sideways_and_cropped, (560, 760))])
def test_boxes_lie_on_what_they_name(save, store, size):
    path = save(store(paper_pdf()))
    found = extract(path)
    figure, table = found.exhibits
    conclusion = next(section for section in found.sections if section.role == "conclusion")

    assert found.page_sizes == (size, size)
    assert words(path, 1, found.title_spans[0].box) == "Gates Help Small Networks Learn Test Owner, Test Teammate"
    assert words(path, 2, table.box) == (
        "Method Accuracy Cost Baseline 71.2 ± 0.4 2.3 ⋅ 1019 Gated (ours) 74.8 ± 0.3 3.3 ⋅ 1018"
    )
    assert (figure.box[2] - figure.box[0]) * size[0] == pytest.approx(184, abs=4)
    assert (figure.box[3] - figure.box[1]) * size[1] == pytest.approx(104, abs=4)
    assert words(path, 1, *figure.mentions[0].boxes) == "Figure 1"
    assert words(path, 1, *found.references[2].citations[0].boxes) == "[3]."
    assert words(path, 2, *(span.box for span in conclusion.spans)) == (
        "5 Conclusion A gate lowers the error of small networks. Gates may also help larger networks in future work."
    )


def test_a_section_that_runs_over_two_columns_has_a_span_in_each(read):
    found = read(paper_pdf(columns=2, body="The gate is small and it is cheap to compute in every layer. " * 60))
    left, right = next(section for section in found.sections if section.role == "introduction").spans
    assert left.page == right.page == 1
    assert left.box[2] <= 0.5 <= right.box[0]
    assert right.box[3] < left.box[3]


def test_only_the_stamp_gives_a_paper_its_arxiv_id(read):
    found = read(paper_pdf(body="See arXiv:1706.03762v5.", doi="10.1234/ABC.5"))
    assert (found.arxiv_id, found.doi) == (None, "10.1234/abc.5")


def test_the_stamp_is_no_part_of_a_figure_beside_it(read):
    stamped, plain = (read(paper_pdf(arxiv_id=each)).exhibits[0] for each in ("1706.03762", None))
    assert (stamped.page, stamped.box) == (1, plain.box)


def test_the_report_is_json_with_the_body_headings(save):
    report = json.loads(json.dumps(inspect(save(paper_pdf()))))
    assert report["headings"] == ["Introduction", "Method", "Results", "Limitations", "Conclusion"]
    assert [(table["label"], table["page"]) for table in report["tables"]] == [("1", 2)]
    assert (report["pages"], report["has_limitations_section"], report["doi"]) == (2, True, None)
