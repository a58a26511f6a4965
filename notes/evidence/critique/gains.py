"""Checks on claimed gains: each needs a size, a baseline and a spread, and must be larger than that spread."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from notes.evidence.critique import wording
from notes.evidence.critique.findings import Finding, Rule
from notes.evidence.critique.parts import Part
from notes.evidence.critique.results import Metric, Table
from notes.evidence.critique.summary import Sentence, Summary
from notes.passes.method.spread import Direction, Gain, Score, SpreadKind, Verdict, show, weigh

MOST_ROWS_PAIRED = 40  # pairing rows is quadratic, and a summary's table is a handful

_DECIMAL = r"(?<![\w.,])(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(?:\.\d{1,12})?"
_SCORE = re.compile(rf"({_DECIMAL})(?: ?%?(?: [A-Za-z]+)? ?\(?(?:±|\+/?[-−]) ?(\d{{0,9}}\.?\d{{1,9}}))?")
_SIGMA = re.compile(r"(?:σ|\b(?:sd|std|standard deviation|spread)\b)[^.\d]{0,24}(\d{0,9}\.?\d{1,9})", re.I)
_SIZE_BEFORE = re.compile(
    r"(?:\b(?:by|(?:gain|improvement|lead|gap|margin) (?:of|is))(?: (?:about|only|just))? |\+ ?)$", re.I
)
_SIZE_AFTER = re.compile(r"[ -]?(?:%|[\w-]+)? (?:points? )?(?:better|higher|lower|ahead|above|gain|improvement)", re.I)
_RUNS = re.compile(r"\b(\d{1,4}) (?:\w+ )?(?:seeds|runs|trials|folds)\b", re.I)
_NOT_A_SCORE = re.compile(r" ?(?:×|x\b|times\b|(?:\w+ )?(?:seeds|runs|trials|folds|layers|heads|gpus|epochs)\b)", re.I)
_MEASURED = r"(?:accuracy|bleu|rouge|error|f1|auc|perplexity|ppl|map|iou|precision|recall)\b"
_REPORTS = re.compile(
    rf"\b(?:(?:achiev|reach|scor|obtain|attain|get|hit|yield|record|deliver)(?:e|s|es|ed|ing)?|got|{_MEASURED})\b"
    r"[^.;]{0,40}?\d(?:\.\d++|[\d ]?%)(?! ?(?:[KMB×·]|days|hours|of the|[GM]i?B)\b)"
    rf"|\d%? (?:[\w-]+ )?{_MEASURED}|{_MEASURED}(?: score| rate)? of \d",
    re.I,
)
_OF_SETTING = re.compile(r"\b(?:my|our|mine|data|data ?sets?|batch\w*|budget|corpus|gpus?|cards?|gaps?|gains?)\b", re.I)
_OF_COST = re.compile(r"faster|quicker|cheaper|smaller|lighter|speed|less |fewer|efficient|compact", re.I)
_SPEAKS_OF_GAP = re.compile(r"(?:The|That|This|Its) (?:\w+ )?(?:gap|gain|margin|lead|difference|speed-?up|saving)s?\b")
_FILLERS = {"the", "a", "with", "of", "on", "in", "to", "no", "is", "model", "and", "ours"}


class Pair(NamedTuple):
    """Two rows' scores on one metric."""

    names: tuple[str, str]
    one: Score
    other: Score
    metric_name: str
    are_rivals: bool
    direction: Direction | None

    @property
    def is_gain(self) -> bool:
        """The paper's own method is ahead of its best baseline."""
        return self.are_rivals and bool(self.direction and weigh(self.one, self.other, self.direction).gap > 0)


def missing_magnitudes(summary: Summary) -> Iterator[Finding]:
    for index, sentence in enumerate(summary.sentences):
        part = sentence.block.part
        if (part in (None, Part.NOTATION) and summary.headings) or not (claim := _bare_claim(sentence)):
            continue
        before, after = summary.beside(index, -1), summary.beside(index, 1)
        sized_next = _SPEAKS_OF_GAP.match(after) and wording.has_magnitude(after)
        # Away from the results, a passing comparison may lean on the numbers beside it.
        in_passing = part is not Part.RESULTS and not wording.STRONG.search(sentence.text)
        if not sized_next and not (in_passing and wording.has_magnitude(f"{before} {after}")):
            mend = "Say by how much, and against what."
            yield Finding(Rule.NO_MAGNITUDE, sentence.line, f"“{claim}” comes with no number.", mend, sentence.text)


def _bare_claim(sentence: Sentence) -> str:
    """The words by which a sentence without a number claims a gain, if it does."""
    if not wording.may_compare(sentence.text) or wording.has_magnitude(sentence.text):
        return ""
    text, part = wording.DIRECTION.sub("", sentence.text), sentence.block.part
    claim = next((found for found in wording.CLAIM.finditer(text) if wording.is_asserted(text, found)), None)
    if not claim or wording.CONDITION_AFTER.search(text, claim.end()) or wording.ADMITS_NOISE.search(text):
        return ""
    if "smaller" in claim[0] and _OF_SETTING.search(text, 0, claim.start()):
        return ""
    if part in (Part.PROBLEM, Part.LIMITATIONS):  # comparisons here are background, or worries
        return claim[0] if wording.STRONG.search(claim[0]) and "smaller" not in claim[0] else ""
    is_plain = wording.EMPHATIC.search(text) or " than " in text[claim.start() :]
    return claim[0] if is_plain or part in (Part.ABSTRACT, Part.RESULTS, None) else ""


def unweighed_tables(tables: list[Table]) -> Iterator[Finding]:
    for table in tables:
        if table.embed and not table.embed.is_confirmed:
            problem = f"“{table.embed.name}” is not weighed, as it is not settled which of its rows are baselines."
            mend = "Answer its question “Which rows are theirs?”"
            yield Finding(
                Rule.NO_BASELINE, table.line, problem, mend, f"roles of {table.embed.name}", url=table.embed.url
            )


def missing_baselines(summary: Summary, tables: list[Table]) -> Iterator[Finding]:
    compared = [metric for table in tables if table.compares for metric in table.metrics]
    tabled = {number for metric in compared for number in _numbers_of(metric)}
    methods = {word for metric in compared for method in metric.scores for word in _name_words(method)}
    anchored = False
    for _, group in groupby(_in_results(summary), key=lambda sentence: sentence.block.paragraph):
        sentences = list(group)
        compares = [bool(wording.BASELINE.search(each.text) or _sets_side_by_side(each)) for each in sentences]
        anchored = anchored or any(compares)
        first = compares.index(True) if any(compares) else len(compares)
        last = max((index for index, does in enumerate(compares) if does), default=-1)
        for index, sentence in enumerate(sentences):
            # A baseline named earlier holds until the paragraph turns to another task.
            if index <= last or (first < index and not sentence.text.startswith("On ")):
                continue
            values = {score.value for score, _ in _scores(sentence.text)}
            sized_gain = _claims_gain(sentence) and (values or not compared) and wording.has_magnitude(sentence.text)
            reports = sized_gain or (values and _REPORTS.search(wording.without_labels(sentence.text)))
            if reports and not values & tabled and len(methods & _name_words(sentence.text)) < 2:
                mend = "Name the best baseline and put its number beside this one."
                problem = "This result does not say what it is measured against."
                yield Finding(Rule.NO_BASELINE, sentence.line, problem, mend, sentence.text)
                break
    anchored = anchored or bool(compared)
    for table in tables:
        is_open = table.embed and not table.embed.is_confirmed
        if not (table.compares or table.names_baseline or anchored or is_open):
            problem, mend = "This table has nothing to compare its numbers with.", "Add a row for the best baseline."
            yield Finding(Rule.NO_BASELINE, table.line, problem, mend, table.metrics[0].name)


def missing_spreads(summary: Summary, tables: list[Table]) -> Iterator[Finding]:
    """One finding at most, since one sentence mends them all."""
    parts = (Part.RESULTS, Part.LIMITATIONS, Part.ABSTRACT, Part.VERDICT)
    if any(wording.ADMITS_NO_SPREAD.search(summary.text_of(part)) for part in parts):
        return
    sentences = _in_results(summary)
    with_spread = {sentence.block.paragraph for sentence in sentences if wording.HAS_SPREAD.search(sentence.text)}
    has_any = bool(with_spread) or any(table.has_spread for table in tables)
    covered = {n for table in tables if table.has_spread for metric in table.metrics for n in _numbers_of(metric)}
    lines = []
    for sentence in sentences:
        gain = _claims_gain(sentence)
        values = {score.value for score, _ in _scores(sentence.text)}
        if not gain or not values or sentence.block.paragraph in with_spread or values & covered:
            continue
        if not (has_any and _OF_COST.search(gain[0])):
            lines.append(sentence.line)
    lines += [table.line for table in tables if table.compares and not has_any]
    if lines:
        mend = "Give it as μ ± σ over k seeds, or say that the paper reports no spread."
        yield Finding(Rule.NO_SPREAD, lines[0], "This gain comes with no spread.", mend)


def noise_as_gains(summary: Summary, tables: list[Table]) -> Iterator[Finding]:
    metrics = [metric for table in tables if table.has_spread for metric in table.metrics if not metric.is_cost]
    pairs = [pair for metric in metrics for pair in _pairs(metric)]
    for index, sentence in enumerate(summary.sentences):
        gain = sentence.block.part not in (Part.PROBLEM, Part.NOTATION) and _claims_gain(sentence)
        if not gain or _admits_noise(sentence.text) or _admits_noise(after := summary.beside(index, 1)):
            continue
        nearby = f"{summary.beside(index, -1)} {sentence.text} {after}"
        weighed = _weigh_in_sentence(sentence.text, nearby) or _weigh_in_tables(sentence, gain[0], pairs)
        if weighed and all(one.verdict is Verdict.NOISE for one in weighed):
            sigma = round(weighed[0].sigma or Decimal(0), 4).normalize()
            yield Finding(
                Rule.NOISE_AS_GAIN,
                sentence.line,
                f"A gap of {show(weighed[0].gap)} is called a gain, but it is under the spread, σ = {show(sigma)}.",
                "Say that the two are level within the noise.",
                sentence.text,
            )


def _pairs(metric: Metric) -> list[Pair]:
    rivals, scores = metric.rivals or (), metric.scores
    methods = list(dict.fromkeys([*rivals, *scores]))[:MOST_ROWS_PAIRED]
    name = f"{metric.name} {metric.group}"
    return [
        Pair(names, scores[names[0]], scores[names[1]], name, names == rivals, metric.direction)
        for names in combinations(methods, 2)
    ]


def _numbers_of(metric: Metric) -> set[Decimal]:
    """A metric's scores and the gaps between them: a sentence with one of these is speaking of the table."""
    gaps = {abs(pair.one.value - pair.other.value) for pair in _pairs(metric)}
    return {score.value for score in metric.scores.values()} | gaps | {round(gap, 1) for gap in gaps if gap < 1000}


def _gap(one: Score, other: Score) -> Gain:
    return weigh(one, other, Direction.UP if one.value > other.value else Direction.DOWN)


def _weigh_in_sentence(text: str, nearby: str) -> list[Gain]:
    """The gaps that a sentence spells out, or leaves to the sentence next to it."""
    if not wording.HAS_SPREAD.search(nearby):
        return []
    scores = _scores(_SIGMA.sub("", text))
    sizes = [score for score, is_size in scores if is_size]
    levels = [score for score, is_size in scores if not is_size]
    if not any(score.spread for score, _ in scores):
        levels = [score for score, is_size in _scores(nearby) if score.spread and not is_size] or levels
        if sizes and len(levels) == 2 and abs(levels[0].value - levels[1].value) != sizes[0].value:
            return []
    if (sigma := _SIGMA.search(nearby)) and not any(score.spread for score in levels + sizes):
        sizes, levels = ([Score(score.value, Decimal(sigma[1])) for score in group] for group in (sizes, levels))
    spread = [score for score in levels if score.spread]
    if sizes and sizes[0].spread:
        return [_gap(sizes[0], Score(Decimal(0)))]
    if len(spread) > 1:
        return [_gap(one, other) for one, other in zip(spread[::2], spread[1::2], strict=False)]
    if spread and sizes:
        return [_gap(Score(sizes[0].value, spread[0].spread, spread[0].kind, spread[0].runs), Score(Decimal(0)))]
    rivals = [score for score in levels if not score.spread]
    return [min((_gap(spread[0], rival) for rival in rivals), key=lambda one: one.gap)] if spread and rivals else []


def _weigh_in_tables(sentence: Sentence, gain_word: str, pairs: list[Pair]) -> list[Gain]:
    """The gaps in the tables that a sentence can mean: by their numbers, by their rows' names, or there being one."""
    values = {score.value for score, _ in _scores(sentence.text)}
    said = _name_words(sentence.text)
    by_value = [pair for pair in pairs if {pair.one.value, pair.other.value} <= values]
    pairs = _of_named_metrics(pairs, sentence.text)
    by_gap = [pair for pair in pairs if abs(pair.one.value - pair.other.value) in values]
    meant = by_value or [pair for pair in by_gap if pair.is_gain] or _likeliest(by_gap)
    if not values and not _OF_COST.search(gain_word):
        meant = [pair for pair in pairs if all(_name_words(name) and _name_words(name) <= said for name in pair.names)]
        meant = meant or (_likeliest(pairs) if sentence.block.part is Part.RESULTS else [])
    return [_gap(pair.one, pair.other) for pair in meant]


def _of_named_metrics(pairs: list[Pair], text: str) -> list[Pair]:
    """A sentence speaks of the columns whose names it has most of, and of all if it names none."""
    said = _name_words(text)
    shared = {name: len(_name_words(name) & said) for name in {pair.metric_name for pair in pairs}}
    most = max(shared.values(), default=0)
    return [pair for pair in pairs if shared[pair.metric_name] == most]


def _likeliest(pairs: list[Pair]) -> list[Pair]:
    return [pair for pair in pairs if pair.are_rivals] or pairs


def _scores(text: str) -> list[tuple[Score, bool]]:
    """The numbers of a sentence, each with whether it is the size of a gap ("by 0.3") and not a score."""
    runs = _RUNS.search(text)
    kind = SpreadKind.STANDARD_ERROR if re.search(r"standard error|\bs\.?e\.?m?\b", text, re.I) else SpreadKind.UNSTATED
    text = wording.without_labels(text)
    return [
        (
            Score(
                Decimal(found[1].replace(",", "")),
                Decimal(found[2]) if found[2] else None,
                kind,
                int(runs[1]) if runs else None,
            ),
            bool(
                _SIZE_BEFORE.search(text, max(found.start() - 30, 0), found.start())
                or _SIZE_AFTER.match(text, found.end())
            ),
        )
        for found in _SCORE.finditer(text)
        if found[2] or not _NOT_A_SCORE.match(text, found.end())
    ]


def _sets_side_by_side(sentence: Sentence) -> bool:
    """As in "A gets 28.4 and B 26.4": two scores of like size and precision."""
    values = sorted(score.value for score, _ in _scores(sentence.text) if "." in str(score.value))
    return any(low < high < 2 * low for low, high in pairwise(values)) and bool(
        re.search(r"\d%?(?: \w+)? for \w|(?:,|;| and) (?:the )?[A-Z][\w-]+ (?:\w+ )?\d", sentence.text)
    )


def _claims_gain(sentence: Sentence) -> re.Match[str] | None:
    if not wording.may_compare(sentence.text) or not wording.GAIN.search(sentence.text):
        return None
    text = wording.DIRECTION.sub("", sentence.text)
    return next((found for found in wording.GAIN.finditer(text) if wording.is_asserted(text, found)), None)


def _admits_noise(text: str) -> bool:
    return bool(wording.ADMITS_NOISE.search(text)) and not re.search(
        r"\b(?:beyond|above|outside|not) (?:the )?noise", text
    )


def _name_words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_][\w@-]*", text.casefold())) - _FILLERS


def _in_results(summary: Summary) -> list[Sentence]:
    return [sentence for sentence in summary.sentences if sentence.block.part is Part.RESULTS]
