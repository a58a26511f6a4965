"""Names, in every format that gives them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.sources.bibliography import read_bibliography
from readings.sources.people import OTHERS, read_name, typed_name

DOE, ROE = {"family": "Doe", "given": "Jane"}, {"family": "Roe", "given": "Rita"}
BERG = {"family": "Berg", "given": "Anna", "particle": "van der"}
LEADING = BERG | {"particle_leads": True}
WHO = {"literal": "World Health Organization"}


def read(text):
    bibliography = read_bibliography(text.encode())
    return bibliography.entries[0].record.names, [problem.message for problem in bibliography.problems]


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("{World Health Organization}", [WHO]),
        (
            "{Department of Health, Education, and Welfare}",
            [{"literal": "Department of Health, Education, and Welfare"}],
        ),
        ("Van Gool, Luc", [{"family": "Van Gool", "given": "Luc"}]),
        ("Luc {Van Gool}", [{"family": "Van Gool", "given": "Luc"}]),
        ("Luc Van Gool", [{"unsplit": "Luc Van Gool"}]),
        ("van der Berg, Anna AND Doe, Jr., Jane", [BERG, DOE | {"suffix": "Jr."}]),
        ("family=Berg, given=Anna, prefix=van der, useprefix=true and Doe, Jane", [LEADING, DOE]),
        ("given=Anna, prefix=van der, family=Berg", [BERG]),
        ("Doe, Jane and others", [DOE, OTHERS]),
        ("Doe, Jane et al.", [DOE, OTHERS]),
        ("Doe, Jane and et al.", [DOE, OTHERS]),
        (r"{\"O}zt{\"u}rk, {\'E}.", [{"family": "Öztürk", "given": "É."}]),
    ],
)
def test_bibtex_names(written, names):
    assert read(f"@misc{{k, title={{T}}, author={{{written}}}}}") == ({"author": names}, [])


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("Doe, J, Roe, R", "2 people: Doe, J; Roe, R."),
        ("Doe, Jane; Roe, Rita", "2 people: Doe, Jane; Roe, Rita."),
        ("Doe, Jane, Roe, Rita", "2 people: Doe, Jane; Roe, Rita."),
        ("Jane Doe, Rita Roe, Paul Poe", "3 people: Jane Doe; Rita Roe; Paul Poe."),
        ("{Doe, Jane and Roe, Rita, and Poe, Paul}", "3 people: Doe, Jane; Roe, Rita; Poe, Paul."),
        ("Doe J. and Roe R.", "2 people: Doe, J.; Roe, R."),
        ("Jane Doe, Rita Roe", "one person"),
    ],
)
def test_a_list_that_breaks_bibtexs_rules_is_read_aloud(written, told):
    _, [problem] = read(f"@misc{{k, title={{T}}, author={{{written}}}}}")
    assert told in problem


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("AU  - Doe, Jane\nA1  - Roe, Rita", {"author": [DOE, ROE]}),
        ("AU  - Doe, Jane\nA1  - Doe, Jane", {"author": [DOE]}),
        ("AU  - Doe, Jane\nAU  - Doe, Jane", {"author": [DOE, DOE]}),
        ("AU  - Doe, Jane\nED  - Roe, Rita", {"author": [DOE], "editor": [ROE]}),
        ("A2  - Roe, Rita", {"editor": [ROE]}),
        ("AU  - Doe J.", {"author": [{"family": "Doe", "given": "J."}]}),
        ("AU  - van der Berg AB", {"author": [LEADING | {"given": "AB"}]}),
        ("AU  - Doe, Jane, Jr.\nAU  - et al.", {"author": [DOE | {"suffix": "Jr."}, OTHERS]}),
        ("AU  - World Health Organization\nAU  - Open Lab,", {"author": [WHO, {"literal": "Open Lab"}]}),
        ("AU\u00a0\u00a0-\u00a0Doe, Jane", {"author": [DOE]}),
    ],
)
def test_ris_names(lines, names):
    assert read(f"TY  - JOUR\nTI  - T\n{lines}\nER  - ") == (names, [])


def test_csl_names():
    berg = {"family": "Berg", "given": "Anna"}
    people = [berg | {"dropping-particle": "van der"}, berg | {"non-dropping-particle": "van der"}, WHO]
    item = {"title": "T", "author": people, "editor": [berg | {"family": "van der Berg"}]}
    assert read(json.dumps([item])) == ({"author": [BERG, LEADING, WHO], "editor": [LEADING]}, [])


@pytest.mark.parametrize("name", [DOE | {"suffix": "III"}, LEADING, WHO, OTHERS, {"unsplit": "Jane Doe"}])
def test_a_name_is_typed_as_it_is_read(name):
    assert read_name(typed_name(name)) == name


@given(st.lists(st.sampled_from([*"{},;=\\ ~.", " and ", "Doe", "J.", "van", "family=", "Jr.", "others"]), max_size=9))
def test_no_list_of_people_stops_an_entry(pieces):
    written = "".join(pieces)
    for text in (f"@misc{{a, author={{{written}}}}}\n@misc{{k, title={{T}}}}", f"TY  - GEN\nAU  - {written}\nTI  - T"):
        record = read_bibliography(text.encode()).entries[-1].record
        assert record.title == "T"
        assert all(record.authors)
