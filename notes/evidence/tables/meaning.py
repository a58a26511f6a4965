"""First guesses at what a table's columns and rows are. The reader sees each of them and can change it."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from notes.evidence.tables.model import LEVELS
from notes.evidence.tables.numbers import State, read_cell
from notes.passes.method.spread import Direction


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
CEILING = _words(r"human|oracle|upper[- ]bound|ceiling")
COMMON = frozenset({"", "a", "an", "the", "with", "all", "model", "method", "training", "data"})
SETTING = _words(r"rank|layers|depth|heads|dim|epochs|steps|updates|batch|learning rate|lr|dropout|hyperparam\w*|year")
COST_UNIT = re.compile(r"[(\[](?:m?s|sec|min|h|[MG]i?B)[)\]]")


def column_kind(name: str, cells: Sequence[str]) -> ColumnKind:
    states = [read_cell(cell).state for cell in cells]
    if states.count(State.TEXT) > states.count(State.NUMBER) + states.count(State.SEVERAL):
        return ColumnKind.DETAIL
    if usual_direction(name):
        return ColumnKind.METRIC
    if SETTING.search(name) and not re.search("mean|average|avg|time", name, re.IGNORECASE):
        return ColumnKind.DETAIL
    return ColumnKind.COST if COST.search(name) or COST_UNIT.search(name) else ColumnKind.METRIC


def usual_direction(name: str) -> Direction | None:
    """For metrics that everybody reads one way. The lowest header level that names one decides."""
    for level in reversed(name.split(LEVELS)):
        if LOWER_IS_BETTER.search(level):
            return Direction.DOWN
        if HIGHER_IS_BETTER.search(level):
            return Direction.UP
    return None


def cost_and_unit(name: str) -> tuple[str, str]:
    """`Training cost (FLOPs) / EN-DE` is a training cost in FLOPs."""
    level = next((part for part in name.split(LEVELS) if COST.search(part)), name)
    bracket = re.fullmatch(r"(.+?) ?[(\[]([^()]+)[)\]]", level)
    return (bracket[1], bracket[2]) if bracket else (level, "")


def cost_for(metric: str, costs: Sequence[str]) -> int | None:
    """Which cost goes with a metric: the one that shares most of its header, else the first."""
    levels = set(metric.split(LEVELS))
    return max(range(len(costs)), key=lambda place: len(levels & set(costs[place].split(LEVELS))), default=None)


def roles(methods: Sequence[str], sections: Sequence[str] = (), about: str = "") -> list[Role]:
    """`about` is the paper's title and abstract. Ceilings, and numbers above the first method, are set aside."""
    labels = [f"{method} {section}" for method, section in zip(methods, sections or [""] * len(methods), strict=True)]
    found = {}
    for place, (method, label) in enumerate(zip(methods, labels, strict=True)):
        if CEILING.search(method) or (not method and any(methods)):
            found[place] = Role.ASIDE
        elif ABLATED.search(label):
            found[place] = Role.ABLATION
    rest = [place for place in range(len(methods)) if place not in found and methods[place]]
    ours = [place for place in rest if OURS.search(labels[place]) and not NOT_OURS.search(labels[place])]
    stems = {place: _stem(methods[place]) for place in rest if "et al" not in methods[place]}
    ours = ours or _likely_ours(stems, about, ablated_first=found.get(1) is Role.ABLATION)
    found |= dict.fromkeys(ours, Role.PROPOSED)
    return [found.get(place, Role.BASELINE) for place in range(len(methods))]


def _likely_ours(stems: dict[int, str], about: str, *, ablated_first: bool) -> list[int]:
    """The row that ablations follow; else the last family that the paper keeps naming; else the last family."""
    if not stems:
        return []
    if ablated_first and 0 in stems:
        return [0]
    mentions = Counter(word for word in map(_stem, about.split()) if word not in COMMON)
    if named := re.match(r"(\S+):", about):
        mentions[_stem(named[1])] += 1
    chosen = max(stems, key=lambda place: (mentions[stems[place]] > 1, place))
    family = [place for place, stem in stems.items() if stem == stems[chosen]]
    return family if len(family) < len(stems) else [chosen]


def _stem(method: str) -> str:
    first = re.split(r"(?<=.)(?:[\s(_+]|BASE|LARGE)|(?<=\w)-(?=[\dSMLBX]|[bB]ase|[sS]mall)", method.strip())[0]
    return first.strip("().,:;").casefold()
