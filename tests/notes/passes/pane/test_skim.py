from hypothesis import given
from hypothesis import strategies as st

from notes.passes.pane.skim import skim, skimmed
from readings.pdf.model import Section, Span

TITLE = (Span(1, (0.1, 0.1, 0.9, 0.2)),)


def section(title, role, *spans, level=1):
    spans = tuple(Span(page, tuple(box)) for page, *box in spans)
    return Section(title, "", level, spans[0].page, spans[0].box[1], role, spans)


def one_to_a_page(*headings):
    return [
        section(title, role, (page, 0.1, 0.3, 0.9, 0.9), level=level)
        for page, (title, role, level) in enumerate(headings, 1)
    ]


def test_the_opening_and_the_close_are_read_and_the_rest_is_folded():
    sections = one_to_a_page(
        ("Abstract", "abstract", 1),
        ("Introduction", "introduction", 1),
        ("Method", None, 1),
        ("Training", None, 2),
        ("Warm-up", None, 3),
        ("Conclusion", "conclusion", 1),
        ("References", "references", 1),
    )
    shown, folded, late = (Span(page, (0.2, 0.4, 0.8, 0.6)) for page in (2, 4, 7))

    opening, close = skim(sections, TITLE, [shown, folded, late], {})

    assert [band.page for band in opening.bands] == [1, 2]
    assert opening.bands[0].top < 0.1
    assert [heading.title for _, heading in opening.headings] == ["Method", "Training"]
    assert [band.page for band in close.bands] == [6]
    assert (opening.exhibits, close.exhibits) == ([folded], [late])


def test_the_last_section_of_the_body_stands_in_for_a_conclusion():
    sections = one_to_a_page(
        ("Motivation", None, 1),
        ("Method", None, 1),
        ("Experiments", None, 1),
        ("Ablations", None, 2),
        ("Acknowledgements", None, 1),
        ("References", "references", 1),
        ("Proofs", None, 1),
    )
    assert [sections[index].title for index in sorted(skimmed(sections))] == ["Motivation", "Experiments", "Ablations"]


def test_the_other_column_is_veiled_where_it_belongs_to_a_folded_section():
    right_column = (0.52, 0.5, 0.9, 0.9)
    sections = [
        section("Introduction", "introduction", (1, 0.1, 0.3, 0.48, 0.9), (1, 0.52, 0.3, 0.9, 0.5)),
        section("Method", None, (1, *right_column)),
        section("Conclusion", "conclusion", (2, 0.1, 0.1, 0.48, 0.4)),
    ]
    under_the_veil = Span(1, (0.55, 0.6, 0.85, 0.8))

    opening, _ = skim(sections, TITLE, [under_the_veil], {})

    assert opening.bands[0].veils == [right_column]
    assert opening.exhibits == [under_the_veil]


@given(
    st.lists(
        st.tuples(
            st.sampled_from([None, "abstract", "introduction", "conclusion", "references", "appendix"]),
            st.integers(1, 2),
        )
    )
)
def test_every_section_is_read_or_named_and_the_first_page_always_shows(outline):
    sections = one_to_a_page(*((f"Part {index}", *entry) for index, entry in enumerate(outline)))

    stretches = skim(sections, TITLE, [], {})

    read = {band.page for stretch in stretches for band in stretch.bands}
    named = {heading.page for stretch in stretches for _, heading in stretch.headings}
    assert stretches[0].bands[0].page == 1
    assert read | named >= {part.page for part in sections}


def test_a_narrow_screen_gets_the_columns_in_reading_order_and_each_figure_once():
    left, right, folded = (0.1, 0.3, 0.48, 0.9), (0.52, 0.3, 0.9, 0.5), (0.52, 0.8, 0.9, 0.9)
    sections = [
        section("Introduction", "introduction", (1, *left), (1, *right)),
        section("Method", None, (1, *folded)),
        section("Conclusion", "conclusion", (2, 0.1, 0.1, 0.48, 0.4)),
    ]
    shown, under_the_veil = Span(1, (0.55, 0.6, 0.85, 0.75)), Span(1, (0.55, 0.82, 0.85, 0.88))
    caption = (0.55, 0.55, 0.85, 0.59)

    opening, _ = skim(sections, TITLE, [shown, under_the_veil], {shown: caption})

    assert [(part.role, part.box) for part in opening.bands[0].parts] == [
        ("title", TITLE[0].box),
        ("text", left),
        ("text", right),
        ("folded", folded),
        ("caption", caption),
        ("figure", shown.box),
        ("thumbnail", under_the_veil.box),
    ]
