from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.evidence.tables.numbers import Number, State, read_cell, read_number
from notes.evidence.tables.plain import latex_text, plain_text
from notes.passes.method.spread import show


@pytest.mark.parametrize(
    "cell",
    [
        "85.3 ± 0.4",
        "85.3+/-0.4",
        r"$85.3_{\pm 0.4}$",
        r"85.3$^{\pm0.4}$",
        r"$85.3_{0.4}$",
        r"\textbf{85.3}{\scriptsize$\pm$.4}",
        r"\cellcolor{gray!20}\underline{85.3}\,\textsubscript{$\pm$0.4}",
        r"\textbf{85.3}\tiny{$\pm$0.4}",
        "85.3 (0.4)",
        "85.3 (±0.4)",
        "85.3% ± 0.4%",
        "85.3† ± 0.4 (+1.2)",
        "**85.3**<sub>±0.4</sub>",
        "<b>85.3</b> &plusmn; .4",
        "85.3\xa0±\u20090.4",
        "85.3(4)",
        r"\num{85.3(4)}",
        "85.30(40)%",
        "85.3(0.4)",
        "8.53(4)e1",
        "(8.53 ± 0.04) × 10^1",
    ],
)
def test_a_value_with_its_spread(cell):
    number = read_number(cell)
    assert (number.value, number.spread) == (Decimal("85.3"), Decimal("0.4"))


@pytest.mark.parametrize(
    ("value", "cells"),
    [
        ("85.3", ["85.3 (+1.2)", "85.3 (−1.2)", "85.3 (↑1.2)", "85.3↑1.2", "85.3 +1.2", r"$85.3_{+1.2}$"]),
        ("85.3", ["**85.3**", "_85.3_", "85.3%", "85.3†", "85.3*", "85.3**", r"85.3$^{\dagger}$", "85.3<sup>2</sup>"]),
        ("85.3", ["~85.3", r"$\sim$85.3\pad", "85.3 (zero-shot)", "85.3 (5-shot)", r"\best{85.3}", "85.3 ms", "85.3×"]),
        ("85.3", [r"\phantom{0}85.3", r"\textbf{85}.3", r"85.3\tnote{1}", "85.3 (84.0, 86.1)", "$85.3", "85.3 [4]"]),
        ("2.3e19", ["2.3 · 10^19", r"$2.3\cdot10^{19}$", "2.3×10¹⁹", "2.3e19", "2.3E+19", "2.3x10<sup>19</sup>"]),
        ("1e-4", [r"$10^{-4}$", "1e−4", "10⁻⁴", ".0001"]),
        ("65e6", ["65M", "65 M", "65M+", "65 million", "65,000,000", r"65{,}000{,}000", r"65\,000\,000"]),
        ("1.5e9", ["1.5B", "1.5G"]),
        ("12345", ["12,345", "12.345k", "12345 MB"]),
        ("-0.7", ["−0.7", "-0.7", "–0.7", "$-$0.7", r"-0.7\%"]),
        ("0", ["0", "0.00%"]),
    ],
)
def test_a_value_without_a_spread(value, cells):
    for cell in cells:
        number = read_number(cell)
        assert number, cell
        assert (number.value, number.spread) == (Decimal(value), None), cell


@pytest.mark.parametrize(
    ("cell", "value", "spread"),
    [
        ("81.2(4)", "81.2", "0.4"),
        (r"\num{84.5(3)}", "84.5", "0.3"),
        ("0.812(15)", "0.812", "0.015"),
        ("812(4)", "812", "4"),
    ],
)
def test_a_bracket_without_a_space_holds_the_last_digits(cell, value, spread):
    assert read_number(cell) == Number(Decimal(value), Decimal(spread))


def test_an_interval_has_a_half_width():
    number = read_number("85.0 [84.0, 86.0]")
    assert (number.value, number.spread, number.half_width) == (85, None, 1)


@pytest.mark.parametrize(
    ("cell", "value", "unit"),
    [
        ("0.75 s/epoch", "0.75", "s/epoch"),
        ("12 ms / token", "12", "ms/token"),
        ("1.2k tokens/s", "1200", "tokens/s"),
        ("17.11 mm", "17.11", "mm"),
        ("3 px/s", "3", "px/s"),
        ("40 GB/GPU", "40", "GB/GPU"),
        ("$2.5/h", "2.5", "$/h"),
        ("96 GPU-hours", "96", "GPU-hours"),
        ("4.1 GMACs", "4.1", "GMACs"),
        ("300 epochs", "300", "epochs"),
        ("2h 30m", "150", "min"),
        ("1d4h", "28", "h"),
    ],
)
def test_a_value_with_its_unit(cell, value, unit):
    assert read_number(cell) == Number(Decimal(value), unit=unit)


@pytest.mark.parametrize("cell", ["", " ", "-", "--", "—", "–", "n/a", "N/A", "OOM", r"\textemdash", "$-$", "NaN"])
def test_no_value_is_not_zero(cell):
    assert read_cell(cell).state is State.EMPTY


@pytest.mark.parametrize(
    "cell",
    [
        "41,66",
        "GPT-2",
        "3-5",
        "1.2.3",
        r"\ours",
        "7 layers",
        "224×224",
        "1e9999",
        "1.2 ± 0.1 × 10^-3",
        "5 ±",
        "1" * 999,
    ],
)
def test_what_cannot_be_read_is_not_guessed(cell):
    assert read_cell(cell).state is State.TEXT


@pytest.mark.parametrize(
    ("cell", "parts"),
    [
        ("6.43 (6.61±0.16)", ("6.43", "6.61±0.16")),
        ("84.6/83.4", ("84.6", "83.4")),
        ("85.3 (84.9)", ("85.3", "84.9")),
        ("**46.7**±.4 / 62.1±.2/55.3", ("46.7±.4", "62.1±.2", "55.3")),
        (r"\result{85.3}{0.4}", ("85.3", "0.4")),
        (r"85.3\std{0.4}", ("85.3", "0.4")),
    ],
)
def test_several_numbers_are_marked_and_none_is_picked(cell, parts):
    reading = read_cell(cell)
    assert (reading.state, reading.parts, reading.number) == (State.SEVERAL, parts, None)
    assert reading.numbers == tuple(read_number(part) for part in parts)


@pytest.mark.parametrize("cell", ["1.2 ± 0.1M", "1.2M ± 0.1", "1.2M ± 100K"])
def test_value_and_spread_share_a_suffix(cell):
    number = read_number(cell)
    assert (number.value, number.spread) == (1_200_000, 100_000)


@pytest.mark.parametrize("text", ["top_k", "A&B", "R&D; more", "$5 or $6", "a<b", "2*3*4", "x_1_y", "<unk>"])
def test_plain_words_are_left_alone(text):
    assert plain_text(text) == text


def test_latex_prints_as_it_would_on_paper():
    assert latex_text(r"\makecell[l]{H\"older\\ $\beta$-VAE}~\citep[p.~2]{a,b}") == "Hölder β-VAE"


@given(st.decimals(min_value=-(10**12), max_value=10**12, places=4), st.integers(-20, 20))
def test_a_shown_number_reads_back(digits, power):
    value = digits.scaleb(power)
    assert read_number(show(value)).value == value


@given(
    st.lists(
        st.sampled_from([*"0123.,±()[]/^_{}$*-e× ", "10", r"\pm", r"\frac", r"\sqrt", "<sub>", "</sub>", "M", "²"])
    )
)
def test_any_text_gets_a_reading(pieces):
    reading = read_cell("".join(pieces))
    assert bool(reading.numbers) == (reading.state in (State.NUMBER, State.SEVERAL))
    assert all(number.value.is_finite() for number in reading.numbers)
