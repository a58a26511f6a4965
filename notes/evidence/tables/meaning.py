"""What a column's name says about it, whatever the paper."""

import re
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


def any_word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])", re.IGNORECASE)


METRICS = {
    Direction.DOWN: any_word(
        r"err(?:or)?s?|(?:log)?loss|perplexit(?:y|ies)|ppl|s?fid|fvd|kid|lpips|niqe|[wcte]er|r?mse|mae|s?mape|nll|"
        r"bp[cdb]|ece|regret|brier|mean rank|median rank|absrel|hd95|hausdorff|min[af]de|crps"
    ),
    Direction.UP: any_word(
        r"acc(?:urac(?:y|ies))?|(?:sacre)?bleu|bleurt|bertscore|chrf|rouge|meteor|cider|f1|f-(?:score|measure)|aucs?|"
        r"auroc|auprc|m?ap|m?iou|dice|precision|recall|em|exact match|psnr|ssim|ndcg|mrr|ctr|r@k?|hits?@k?|pass@k?|"
        r"reward|success|win rate|throughput|speed-?up"
    ),
}
# Mostly read this way, but not always.
LEANINGS = {
    Direction.DOWN: any_word(r"distance|divergence|f[pn]r|forgetting|toxicity|violations?|failures?|collisions?"),
    Direction.UP: any_word(r"scores?|corr(?:elations?)?|pearson|spearman|mcc|speed|fps|returns?|elo|quality"),
}
SCORE = any_word("scores?")
# Beside a metric's name, these make it another quantity, whose sign the paper chooses. DROP is a data set.
FALL = any_word(r"(?-i:[Dd]rops?)|decreases?|reductions?|decline")
GAIN = any_word(r"gains?|improvements?")
HARM = any_word(r"degradation|gap|std|stdev|deviation|variance|standard error|self-bleu")
TWIST = any_word(
    r"[Δ∆]\w*|delta|diff(?:erence)?|change|increase|ratio|neg(?:ative)?|inverse|attacks?|forget|weights?|coef\w*|"
    r"threshold|bits(?! per)|w/o?|with(?:out)?|free|based|only|^1 ?[-−–/] ?[a-z]+|^[-−–] ?[a-z]+"
)
# What follows is the condition under which it was measured: "FPR at 95% recall".
CONDITION = re.compile(r"(?<=@)| (?:to|at|until|for|per) ", re.IGNORECASE)
EFFORT = any_word(r"(?:time|steps|epochs|iterations|updates|rounds|samples|hours|days)(?: \(\w+\))?[- ](?:to|until)")
COST = any_word(
    r"cost|[kmgtp]?flops?|macs|param(?:eter)?s?|time|latency|memory|[gt]pu|hours|days|compute|energy|size|"
    r"(?:training|#) ?tokens|inference step"
)
SETTING = any_word(
    r"rank|layers|depth|heads|dim|epochs|steps|updates|batch|learning rate|lr|dropout|hyperparam\w*|year|shots"
)
# "34 layers" heads scores, where "Layers" heads settings.
NO_SETTING = re.compile(r"mean|average|avg|time|(?:^|/ )\d+k?[- ][a-z]+$|= ?\d", re.IGNORECASE)
COST_UNIT = re.compile(r"[(\[](?:m?s|sec|min|h|[MG]i?B)[)\]]")


def column_kind(name: str, cells: Sequence[str]) -> ColumnKind:
    states = [read_cell(cell).state for cell in cells]
    if states.count(State.TEXT) > states.count(State.NUMBER) + states.count(State.SEVERAL):
        return ColumnKind.DETAIL
    if names_a_metric(name):
        return ColumnKind.METRIC
    if SETTING.search(name) and not NO_SETTING.search(name):
        return ColumnKind.DETAIL
    return ColumnKind.COST if _is_cost(name) else ColumnKind.METRIC


def names_a_metric(name: str) -> bool:
    """Whether or not its direction is sure."""
    level = _deciding_level(name)
    return bool(EFFORT.search(level) or _directions(level, METRICS) or SCORE.search(level))


def usual_direction(name: str) -> Direction | None:
    """Only for metrics that everybody reads one way."""
    level = _deciding_level(name)
    if is_derived(name):
        return None
    if EFFORT.search(level):
        return Direction.DOWN
    found = _directions(level, METRICS)
    return found[0] if len(found) == 1 else None


def likely_direction(name: str) -> Direction | None:
    """A guess, for a name that has no usual direction."""
    level = _deciding_level(name)
    found = _directions(level, METRICS) or _directions(level, LEANINGS)
    if HARM.search(name):
        return Direction.DOWN
    if GAIN.search(name):
        return Direction.UP
    if FALL.search(name):
        return Direction.UP if found == [Direction.DOWN] else Direction.DOWN
    return found[0] if found and not TWIST.search(name) else None


def is_derived(name: str) -> bool:
    """A drop in accuracy, or its variance, is not read as accuracy is."""
    return any(pattern.search(name) for pattern in (FALL, GAIN, HARM, TWIST))


def _deciding_level(name: str) -> str:
    """The lowest header level that says what is measured."""
    for level in reversed(name.split(LEVELS)):
        if EFFORT.search(level) or _directions(level, METRICS) or _is_cost(level):
            return level
    return name


def _directions(level: str, words: dict[Direction, re.Pattern[str]]) -> list[Direction]:
    measured = CONDITION.split(level)[0]
    return [direction for direction, pattern in words.items() if pattern.search(measured)]


def _is_cost(name: str) -> bool:
    return bool(COST.search(name) or COST_UNIT.search(name))


def cost_and_unit(name: str) -> tuple[str, str]:
    """`Training cost (FLOPs) / EN-DE` is a training cost in FLOPs."""
    level = next((part for part in name.split(LEVELS) if COST.search(part)), name)
    bracket = re.fullmatch(r"(.+?) ?[(\[]([^()]+)[)\]]", level)
    return (bracket[1], bracket[2]) if bracket else (level, "")


def cost_for(metric: str, costs: Sequence[str]) -> int | None:
    """Which cost goes with a metric: the one that shares most of its header, else the first."""
    levels = set(metric.split(LEVELS))
    return max(range(len(costs)), key=lambda place: len(levels & set(costs[place].split(LEVELS))), default=None)
