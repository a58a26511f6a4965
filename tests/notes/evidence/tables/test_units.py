from decimal import Decimal

import pytest

from notes.evidence.tables.numbers import Number, read_number
from notes.evidence.tables.units import on_one_scale


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["12 hours", "3.5 days"], [12, 84], "hours"),
        (["1.5 s", "250 ms", "2 min"], [1500, 250, 120_000], "ms"),
        (["2 GB", "512 MB"], [2000, 512], "MB"),
        (["2 GiB", "512 MiB"], [2048, 512], "MiB"),
        (["4 GPU-days", "10 GPU hours"], [96, 10], "GPU hours"),
        (["1.2 TFLOPs", "300 GFLOPS"], [1200, 300], "GFLOPS"),
        (["2 min/epoch", "45 s/epoch"], [120, 45], "s/epoch"),
        (["5 tokens/s", "90 tokens/min"], [300, 90], "tokens/min"),
        (["85%", "84"], [85, 84], "%"),
        (["65M", "1B"], [65e6, 1e9], ""),
    ],
)
def test_units_of_one_quantity_compare(cells, values, unit):
    assert on_one_scale(*map(read_number, cells)) == tuple(Number(Decimal(value), unit=unit) for value in values)


@pytest.mark.parametrize(
    "cells",
    [
        ["3 h", "3 GB"],
        ["3 GPU-days", "3 TPU-days"],
        ["3 GPU-days", "3 days"],
        ["3 s/epoch", "3 s/step"],
        ["3 GFLOPs", "3 GMACs"],
        ["$3", "€3"],
        ["3 h", "3"],
    ],
)
def test_different_quantities_do_not(cells):
    assert on_one_scale(*map(read_number, cells)) is None


def test_a_bare_number_has_the_unit_of_its_column_and_a_spread_is_converted_too():
    assert on_one_scale(read_number("2 ± 0.5 days"), read_number("30"), assumed="h") == (
        Number(Decimal(48), Decimal(12), "h"),
        Number(Decimal(30), None, "h"),
    )
