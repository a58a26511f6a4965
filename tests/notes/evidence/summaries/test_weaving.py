import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import parse
from notes.evidence.critique.template import DEFAULT_TEMPLATE
from notes.evidence.summaries.offers import describe
from notes.evidence.summaries.outline import Section, headings_only, sections
from notes.evidence.summaries.weaving import MOST_AT_ONCE, Noun, Passage, additions, as_taken, weave

EMPTY = headings_only(DEFAULT_TEMPLATE)


def doubts(prose):
    return Passage("answer.doubts", Part.LIMITATIONS, Noun("your doubts", is_many=True), prose, prose)


def test_a_template_parts_into_headings_prompts_and_tables():
    template = (
        "Be brief.\n\nAim\n===\n*Why?*\n\n- For whom?\n\n### Data\n| Set | Size |\n|---|---|\n| | |\n\n## Verdict\n"
    )
    assert sections(template) == (
        Section("", "Be brief.", ""),
        Section("# Aim", "Why?\nFor whom?", ""),
        Section("### Data", "", "| Set | Size |\n|---|---|\n| | |"),
        Section("## Verdict", "", ""),
    )
    assert headings_only(template) == "\n\n# Aim\n\n\n### Data\n\n\n## Verdict\n"


@pytest.mark.parametrize(
    ("taken", "in_summary", "now", "expected"),
    [
        # Left as it was put there, it follows its answer.
        ("One sed.", "One sed.", "One seed.", "One seed."),
        ("One seed.", "One seed.\n\nMine.", "One seed. No code.", "One seed. No code.\n\nMine."),
        # Reworded or removed, it gets only what was added to the answer since.
        ("One seed.", "A single run.", "One seed.", "A single run."),
        ("One seed only.", "A single run.", "Only one random seed.", "A single run."),
        ("One se", "A single run.", "One seed for all.", "A single run."),
        ("One seed.", "A single run.", "One seed. No code.", "A single run.\n\nNo code."),
        ("One seed.", "One seed. Too few.", "One seed. No code.", "One seed. Too few.\n\nNo code."),
        ("- No CIFAR runs", "", "- No CIFAR runs\n- No MNIST runs\n- No code", "- No MNIST runs\n- No code"),
        ("Slow.", "", "Slow. Is $a. b$ so? **Odd. Very.**", "Is $a. b$ so? **Odd. Very.**"),
        ("Slow.", "", "Slow.\n\n$$\na. b\n\n$$\n\n```\nx. y\n```\nOdd.", "$$\na. b\n\n$$\n\n```\nx. y\n```\nOdd."),
        # What the reader typed in both places stands once.
        ("One seed.", "One seed.\n\nNo code.", "One seed. No code.", "One seed.\n\nNo code."),
        (None, "One seed.", "One seed. No code.", "One seed.\n\nNo code."),
        (None, "The proof is unclear to me.", "Unclear", "The proof is unclear to me.\n\nUnclear"),
    ],
)
def test_an_answer_that_changed(taken, in_summary, now, expected):
    body = f"## Limitations\n{in_summary}\n\n## Verdict\n"
    added = additions([doubts(now)], body, {"answer.doubts": taken})
    assert weave(body, added) == f"## Limitations\n{expected}\n\n## Verdict\n"


def test_a_place_that_is_quoted_already_is_not_offered():
    mark = "7ffed755-0000-4000-8000-000000000000"
    claim = Passage(f"highlight.{mark}", Part.RESULTS, Noun("claim", "claims"), "> Errors fall.", mark=mark)
    assert additions([claim], f"See [p. 2](/places/{mark}/).") == []


def test_thousands_of_claims_come_a_part_at_a_time():
    claims = [Passage(f"c{n}", Part.RESULTS, Noun("claim", "claims"), f"Claim {n} " + "x" * 200) for n in range(5000)]
    first = additions(claims)
    assert len(weave(EMPTY, first)) < 1.1 * MOST_AT_ONCE
    assert additions(claims, EMPTY, as_taken(first))[0].passage == claims[len(first)]


def test_an_offer_counts_answers_where_they_are_many():
    named = [Passage(name, Part.IDEA, Noun(name), name) for name in ("your sentence", "the context", "the category")]
    assert describe(additions(named[:1])) == "Your sentence is not in the summary yet."
    assert describe(additions([doubts("Odd.")])) == "Your doubts are not in the summary yet."
    assert describe(additions(named)) == "3 answers are not in the summary yet."


LINES = [*(f"## {part.heading}" for part in Part), "", "", "Mine.", "- item", "> quoted", "### Aside", "$$x$$"]


@given(st.lists(st.sampled_from(LINES), max_size=14), st.lists(st.sampled_from(Part), unique=True))
def test_weaving_keeps_every_line_and_puts_each_passage_in_its_part_once(lines, parts):
    passages = [Passage(part.name, part, Noun("it"), f"Said for {part.name} alone.") for part in parts]
    woven = weave("\n".join(lines), additions(passages))
    remaining = iter(woven.split("\n"))
    assert all(line in remaining for line in lines if line)
    for passage in passages:
        assert woven.count(passage.markdown) == 1
        assert passage.markdown in parse(woven).text_of(passage.part)
    assert additions(passages, woven) == []
