"""Which metric and data set a column has."""

import re

from notes.evidence.tables.meaning import usual_direction
from notes.evidence.tables.model import LEVELS


def metric_and_dataset(name: str) -> tuple[str, str]:
    """`BLEU / EN-DE`, `EN-DE / BLEU` and `EN-DE (BLEU)` all measure BLEU on EN-DE."""
    parts = name.split(LEVELS)
    bracket = re.fullmatch(r"(.+) \(([^()%]+)\)", parts[-1])
    if bracket and (len(parts) == 1 or usual_direction(bracket[2])):
        parts[-1:] = bracket.groups()
    metrics = [part for part in parts if usual_direction(part)]
    if not metrics:
        return name, ""
    return metrics[-1], LEVELS.join(part for part in parts if part != metrics[-1])
