from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.passes.method.spread import (
    Agreement,
    Direction,
    Score,
    SpreadKind,
    Verdict,
    best,
    cost_ratio,
    reproduce,
    show,
    weigh,
)

UP, DOWN = Direction.UP, Direction.DOWN


def score(value, spread=None, kind="sd", runs=None):
    return Score(Decimal(value), spread and Decimal(spread), SpreadKind(kind), runs)


@pytest.mark.parametrize(
    ("proposed", "baseline", "direction", "verdict"),
    [
        (score("85.3", "0.4"), score("85.0", "0.2"), UP, Verdict.NOISE),
        (score("85.3", "0.2"), score("85.0", "0.4"), UP, Verdict.NOISE),
        (score("85.3", "0.3"), score("85.0", "0.2"), UP, Verdict.BEYOND),
        (score("85.3", "0.2", "se", 4), score("85.0"), UP, Verdict.NOISE),
        (score("85.4", "0.2", "se", 4), score("85.0"), UP, Verdict.BEYOND),
        (score("86.0", "0.98", "ci95", 4), score("85.0"), UP, Verdict.BEYOND),
        (score("85.99", "0.98", "ci95", 4), score("85.0"), UP, Verdict.NOISE),
        (score("85.1", "0.2", "se"), score("85.0"), UP, Verdict.NOISE),
        (score("85.3", "0.2", "se"), score("85.0"), UP, Verdict.NEEDS_RUNS),
        (score("85.3", "0.4", "ci95"), score("85.0"), UP, Verdict.NEEDS_RUNS),
        (score("85.3", "0.2", "se"), score("85.0", "0.5"), UP, Verdict.NOISE),
        (score("85.3", "0.0"), score("85.0"), UP, Verdict.BEYOND),
        (score("18.1", "0.1"), score("18.9", "0.3"), DOWN, Verdict.BEYOND),
        (score("18.1", "0.1"), score("18.9", "0.3"), UP, Verdict.NO_GAIN),
        (score("5"), score("5.0"), UP, Verdict.NO_GAIN),
        (score("28.4"), score("26.36"), UP, Verdict.NO_SPREAD),
    ],
)
def test_verdict(proposed, baseline, direction, verdict):
    assert weigh(proposed, baseline, direction).verdict is verdict


def test_the_best_baseline_follows_the_direction():
    rival = best([score("20.2"), score("18.9", "0.3")], DOWN)
    gain = weigh(score("18.1", "0.1"), rival, DOWN)
    assert gain.spread_sentence() == "The gap of 0.8 is beyond the spread, σ = 0.3."


def test_sentences_give_gap_spread_and_cost():
    gain = weigh(score("28.4"), score("26.36"), UP)
    assert (gain.gap_text, gain.sigma_text) == ("+2.04", "")
    assert gain.spread_sentence().startswith("No spread reported")
    assert cost_ratio(Decimal("2.3e19"), Decimal("7.7e19")).sentence("Big", "Ensemble", "training cost", "FLOPs") == (
        "Big comes at 0.30 of the training cost of Ensemble (2.3 × 10¹⁹ against 7.7 × 10¹⁹ FLOPs)."
    )


def test_a_spread_of_unstated_kind_is_owned_up_to():
    assert "counts as a standard deviation" in weigh(score("2", "1.5", "unstated"), score("1"), UP).spread_sentence()
    assert "counts as" not in weigh(score("2", "1.5"), score("1"), UP).spread_sentence()


def test_rounding_never_makes_sigma_look_equal_to_a_smaller_gap():
    gain = weigh(score("1.141", "0.1", "se", 2), score("1"), UP)
    assert gain.spread_sentence() == "The gap of 0.141 is noise: it is under σ = 0.1414."


@pytest.mark.parametrize(("proposed", "flagged"), [("9.99", False), ("10", True)])
def test_ten_times_the_cost_is_flagged(proposed, flagged):
    cost = cost_ratio(Decimal(proposed), Decimal(1))
    assert ("ten times or more" in cost.sentence("A", "B")) is flagged


def test_a_missing_or_zero_cost_has_no_ratio():
    assert cost_ratio(Decimal(1), None) is None
    assert cost_ratio(Decimal(1), Decimal(0)) is None


@pytest.mark.parametrize(
    ("mine", "claimed", "agreement", "words"),
    [
        (score("28.40"), score("28.4"), Agreement.SAME, "the same as claimed"),
        (score("28.1", "0.4"), score("28.4"), Agreement.WITHIN, "0.3 below the claimed 28.4 (worse): within"),
        (score("28.7", "0.3"), score("28.4"), Agreement.BEYOND, "0.3 above the claimed 28.4 (better): beyond"),
        (score("27"), score("28.4"), Agreement.NO_SPREAD, "no spread reported"),
        (score("27", "0.1", "se"), score("28.4"), Agreement.NEEDS_RUNS, "how many runs"),
    ],
)
def test_reproduced_against_claimed(mine, claimed, agreement, words):
    result = reproduce(mine, claimed, UP)
    assert result.agreement is agreement
    assert words in result.sentence()


@pytest.mark.parametrize(
    ("number", "text"),
    [("26.30", "26.30"), ("-0.7", "−0.7"), ("65e6", "65,000,000"), ("2048", "2048"), ("3e-7", "3 × 10⁻⁷"), ("0", "0")],
)
def test_show(number, text):
    assert show(Decimal(number)) == text


numbers = st.decimals(min_value=0, max_value=1000, places=3)


@given(numbers, numbers.filter(bool), st.sampled_from(Direction))
def test_a_gap_equal_to_sigma_is_always_beyond_it(value, sigma, direction):
    assert weigh(Score(value + sigma * direction.sign, sigma), Score(value), direction).verdict is Verdict.BEYOND
