"""First guesses at what a table's columns and rows are. The reader sees each of them and can change it."""

import re
from collections.abc import Sequence
from enum import StrEnum

from notes.method.spread import Direction
from notes.tables.model import LEVELS
from notes.tables.numbers import State, read_cell


class ColumnKind(StrEnum):
    METRIC = "metric"
    COST = "cost"
    DETAIL = "detail"


class Role(StrEnum):
    BASELINE = "baseline"
    PROPOSED = "proposed"
    ABLATION = "ablation"
    # Shown but not weighed, like a human ceiling or a run in another setting.
    ASIDE = "aside"


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])", re.IGNORECASE)


LOWER_IS_BETTER = _words(
    r"err(?:or)?s?|(?:log)?loss|perplexity|ppl|fid|kid|lpips|[wct]er|r?mse|mae|mape|nll|bp[cdb]|ece|regret"
)
HIGHER_IS_BETTER = _words(
    r"acc(?:uracy)?|bleu|rouge|meteor|cider|f1|f-score|auc|auroc|m?ap|m?iou|dice|precision|recall|em|psnr|ssim|ndcg|mrr|"
    r"ctr|r@|pass@|reward|success|throughput|speed-?up|score"
)
COST = _words(r"cost|[kmgtp]?flops?|macs|param(?:eter)?s?|time|latency|memory|[gt]pu|hours|days|compute|energy|size")
OURS = _words(r"ours?|proposed|this (?:work|paper)")
ABLATED = re.compile(r"w/o|\bwithout\b|\bablat|^[-−–] ?\w|^no ", re.IGNORECASE)
NOT_OURS = _words(r"our (?:re-?)?impl\w*|our (?:run|reproduction)|baselines?")


def column_kind(name: str, cells: Sequence[str]) -> ColumnKind:
    states = [read_cell(cell).state for cell in cells]
    if states.count(State.TEXT) > states.count(State.NUMBER) + states.count(State.SEVERAL):
        return ColumnKind.DETAIL
    return ColumnKind.COST if COST.search(name) and not usual_direction(name) else ColumnKind.METRIC


def usual_direction(name: str) -> Direction | None:
    """For metrics that everybody reads one way. The lowest header level that names one decides."""
    for level in reversed(name.split(LEVELS)):
        if LOWER_IS_BETTER.search(level):
            return Direction.DOWN
        if HIGHER_IS_BETTER.search(level):
            return Direction.UP
    return None


def metric_and_dataset(name: str) -> tuple[str, str]:
    """`BLEU / EN-DE`, `EN-DE / BLEU` and `EN-DE (BLEU)` all measure BLEU on EN-DE."""
    parts = name.split(LEVELS)
    if len(parts) == 1 and (bracket := re.fullmatch(r"(.+) \(([^()%]+)\)", name)):
        parts = list(bracket.groups())
    metrics = [part for part in parts if usual_direction(part)]
    if not metrics:
        return name, ""
    return metrics[-1], LEVELS.join(part for part in parts if part != metrics[-1])


def cost_and_unit(name: str) -> tuple[str, str]:
    """`Training cost (FLOPs) / EN-DE` is a training cost in FLOPs."""
    level = next((part for part in name.split(LEVELS) if COST.search(part)), name)
    bracket = re.fullmatch(r"(.+?) ?[(\[]([^()]+)[)\]]", level)
    return (bracket[1], bracket[2]) if bracket else (level, "")


def cost_for(metric: str, costs: Sequence[str]) -> int | None:
    """Which cost goes with a metric: the one that shares most of its header, else the first."""
    levels = set(metric.split(LEVELS))
    return max(range(len(costs)), key=lambda place: len(levels & set(costs[place].split(LEVELS))), default=None)


def roles(methods: Sequence[str], sections: Sequence[str] = ()) -> list[Role]:
    """Rows that say "ours" are proposed. Failing that, the last row and its namesakes are, as papers put them last."""
    labels = [f"{method} {section}" for method, section in zip(methods, sections or [""] * len(methods), strict=True)]
    ablated = [bool(ABLATED.search(label)) for label in labels]
    ours = [bool(OURS.search(label)) and not NOT_OURS.search(label) for label in labels]
    if not any(ours):
        stems = [_stem(method) for method in methods]
        last = next((place for place in reversed(range(len(methods))) if not ablated[place] and methods[place]), None)
        if last is not None:
            family = [stem == stems[last] for stem in stems]
            ours = family if not all(family) else [place == last for place in range(len(methods))]
    return [
        Role.ABLATION if is_ablated else Role.PROPOSED if is_ours else Role.BASELINE
        for is_ablated, is_ours in zip(ablated, ours, strict=True)
    ]


def _stem(method: str) -> str:
    return re.split(r"[\s(_]|(?<=\w)-(?=[\dSMLBX]|[bB]ase|[sS]mall)|(?<=.)(?:BASE|LARGE)", method.strip())[0].casefold()
