"""The guess at what KaTeX typesets, against KaTeX itself."""

import pytest

from readings.latex.katex import COMMANDS, typesets
from tests.support.latex import katex_failures

GOOD = [r"\left( x_i^2 \right)", r"\begin{cases} a & b \\ c & d \end{cases}", r"\{ 5\% \} \, \text{if $x$}"]
BAD = [r"\E[x]", r"\left( x", "x}", "a & b", "x_", "x_i_j", "#1", r"\begin{tikzcd} a \end{tikzcd}"]


def test_katex_knows_every_listed_command():
    failures = katex_failures([f"\\{command}" for command in COMMANDS])
    assert failures  # of the commands that need arguments
    assert not [failure for failure in failures if "Undefined control sequence" in failure]


@pytest.mark.parametrize(("formulas", "verdict"), [(GOOD, True), (BAD, False)])
def test_the_verdicts_agree(formulas, verdict):
    assert [typesets(tex) for tex in formulas] == [verdict] * len(formulas)
    assert len(katex_failures(formulas)) == (0 if verdict else len(formulas))
