"""A paper's maths as `threepass inspect source` prints it."""

from pathlib import Path
from typing import Any

from readings.maths import read_maths


def inspect(archive: Path, pdf: Path) -> dict[str, Any]:
    maths = read_maths(pdf, archive)
    if maths.problem and not any(equation.tex for equation in maths.equations):
        raise ValueError(maths.problem)
    fields = maths.to_json()
    report = {name: fields[name] for name in ("equations", "symbols", "abbreviations")}
    return report | {"warnings": [maths.problem] if maths.problem else []}
