"""The check that every results column says what it measures and which way is better."""

import re
from collections.abc import Iterator
from dataclasses import replace

from notes.evidence.critique.blocks import Kind
from notes.evidence.critique.findings import Finding, Rule
from notes.evidence.critique.parts import Part
from notes.evidence.critique.results import Metric, Table, direction_in
from notes.evidence.critique.summary import Summary
from notes.evidence.critique.wording import DIRECTION, may_compare
from notes.evidence.tables.listing import listed
from notes.passes.method.spread import Direction

# A header with none of these names a data set or a task, and the text says what is measured on it.
_METRIC = re.compile(
    r"bleu|rouge|meteor|chrf|accuracy|error|loss|perplexity|f1|auc|auroc|auprc|precision|recall|map|mrr|ndcg|iou|miou|"
    r"dice|wer|cer|fid|psnr|ssim|mse|rmse|mae|nll|em|ctr|throughput|latency|reward"
)
_SHORT_FOR = {"acc": "accuracy", "err": "error", "ppl": "perplexity", "errors": "error", "accuracies": "accuracy"}
_SHORT = re.compile(r"(?:acc|err|ppl)(?<!\w...)\b|errors\b|accuracies")
_FILLER = {
    "the",
    "of",
    "on",
    "in",
    "to",
    "per",
    "and",
    "is",
    "test",
    "dev",
    "val",
    "mean",
    "avg",
    "set",
    "top",
    "seeds",
}
_UNIT = re.compile(r"\((?:[mµμn]?s|sec\w*|min\w*|h|hours|days|[KMGT]i?B|[\w ]+/s(?:ec)?)\)|\w/s\b", re.I)
_EXPLAINS = (
    r"(?:(?:is|are) (?!(?:the |a )?(?:\d+(?:\.\d+)?%?(?![\w-])|(?:best|same|highest|lowest|only|main|metric|higher"
    r"|lower"
    r"|better|worse|up|down|not|about|around|over|under|still|also|much|far|slightly|reported|shown|given|on|in|at"
    r"|high|low|good|close|similar|level|within|ahead|unchanged)\b))[\w-]+"
    r"|measur\w+|counts?|means|denotes|stands for|captures|scores (?:the|how|[a-z-]+ )|compares|quantifies|tells|rates"
    r"|gives the|refers to|rewards|combines|balances|averages|weighs|summari[sz]es|reflects|checks|penali[sz]es"
    r"|as the)\b"
)
_APPOSITION = r"(?: ?[:=(—–]| -|, (?!(?:and|but|while|whereas|so|against|up|down|from|with|on|in|at|it|\w+ing)\b))"
_GLOSS = re.compile(rf"(?: [\w%-]+){{0,3}}?(?:,? (?:which )?{_EXPLAINS}|{_APPOSITION}\W*(?:[a-z][\w.'’-]*\W+){{2}})")
_NAMED_AFTER = re.compile(r"(?:[a-z][\w-]+ ){2}\($", re.I)
_ASIDES = re.compile(r"\((?:[\W\d]|in |percent)*\)")
_SPEAKS_OF_ALL = re.compile(r"\b(?:all|both|every|each|throughout|everywhere|always)\b", re.I)


def undefined_metrics(summary: Summary, tables: list[Table]) -> Iterator[Finding]:
    if not tables:
        return
    statements = _statements(summary)
    directed = [(text, _words(text)) for text in statements if may_compare(text) and DIRECTION.search(text)]
    named = {word for table in tables for metric in table.metrics for word in _subjects(metric)}
    prose = " . ".join(map(_plain, statements))
    seen: set[str] = set()
    for table in tables:
        only_costs = all(metric.is_cost for metric in table.metrics)
        # An embedded table has one line to point at, so its metrics with the same faults share a finding.
        faulty: dict[tuple[int, str, bool, bool], list[str]] = {}
        for metric in table.metrics:
            name = DIRECTION.sub("", metric.name).replace("()", "").strip(" ,")
            if name in seen or (metric.is_cost and not only_costs):
                continue
            seen.add(name)
            is_directed = bool(metric.direction or (not table.embed and _direction_from(directed, metric, named)))
            is_defined = metric.is_defined or _is_defined(metric, prose)
            if not (is_directed and is_defined):
                faulty.setdefault((metric.line, "" if table.embed else name, is_directed, is_defined), []).append(name)
        for (line, _, is_directed, is_defined), names in faulty.items():
            finding = _finding(line, names, is_directed=is_directed, is_defined=is_defined)
            yield replace(finding, url=table.embed.url) if table.embed and not is_directed else finding


def _finding(line: int, names: list[str], *, is_directed: bool, is_defined: bool) -> Finding:
    has, is_, it = ("has", "is", "it") if len(names) == 1 else ("have", "are", "each")
    faults = {}
    if not is_directed:
        faults[f"{has} no direction"] = f"mark {it} ↑ if higher is better or ↓ if lower is"
    if not is_defined:
        faults[f"{is_} never defined"] = f"say in a sentence what {it} measures: “{names[0]} is…”"
    subject, mend = listed([f"“{name}”" for name in names]), ", and ".join(faults.values())
    problem = f"{subject} {' and '.join(faults)}."
    return Finding(Rule.UNDEFINED_METRIC, line, problem, f"{mend[0].upper()}{mend[1:]}.", ", ".join(names))


def _statements(summary: Summary) -> list[str]:
    """Whatever could define a metric: sentences, captions in quotes, and the rows of a glossary."""
    statements = [sentence.text for sentence in summary.sentences]
    for block in summary.blocks:
        if block.kind is Kind.QUOTE and block.part is Part.RESULTS:
            statements.append(summary.masked.read(block.text))
        elif block.kind is Kind.TABLE and not block.rows[-1].cells[-1][:1].isdigit():
            rows = (summary.masked.read(": ".join(row.cells[:3])) for row in block.rows[1:])
            statements.extend(row for row in rows if len(re.findall(r"\b[a-z]{2,}\b", row.partition(":")[2])) > 2)
    return statements


def _plain(text: str) -> str:
    text = _ASIDES.sub("", (DIRECTION.sub("", text) if may_compare(text) else text).casefold())
    return _SHORT.sub(lambda short: _SHORT_FOR[short[0]], " ".join(text.split()))


def _words(text: str) -> set[str]:
    return {word for word in re.findall(r"[^\W\d_][^\W_]+", _plain(text)) if word not in _FILLER}


def _subjects(metric: Metric) -> set[str]:
    """The words of a header by which the text would speak of its metric."""
    words = _words(metric.name)
    return {word for word in words if _METRIC.fullmatch(word)} or words


def _direction_from(directed: list[tuple[str, set[str]]], metric: Metric, named: set[str]) -> Direction | None:
    subjects = _subjects(metric)
    about_it = (text for text, words in directed if words & subjects)
    general = (text for text, words in directed if not words & named or _SPEAKS_OF_ALL.search(text))
    return direction_in(next(about_it, "") or next(general, ""))


def _is_defined(metric: Metric, prose: str) -> bool:
    subjects = _subjects(metric)
    if metric.is_cost or _UNIT.search(metric.name) or re.search(r"\((?:[a-z-]+ ){2,}", _plain(metric.name)):
        return True
    if any(_is_glossed(re.escape(word), prose) for word in subjects):
        return True
    names_a_task = not any(_METRIC.fullmatch(word) for word in subjects)
    return names_a_task and (_is_glossed(_METRIC.pattern, prose) or _is_glossed("scores?|metrics?", prose))


def _is_glossed(pattern: str, prose: str) -> bool:
    return any(
        _GLOSS.match(prose, found.end())
        or (
            prose.startswith(")", found.end()) and _NAMED_AFTER.search(prose, max(found.start() - 60, 0), found.start())
        )
        for found in re.finditer(rf"\b(?:{pattern})s?\b", prose)
    )
