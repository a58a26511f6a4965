"""Sentences about a table's numbers, true or with one number that is wrong."""

import re
from dataclasses import dataclass
from decimal import Decimal

from benchmarks.audit import wordings
from benchmarks.audit.chance import Chance
from benchmarks.audit.results import Fault, Results, Row
from benchmarks.audit.tables import fill

TENTH = Decimal("0.1")
STARRED = re.compile(r"<\*(\w+)>")


@dataclass
class Writer:
    chance: Chance
    results: Results
    own_name: str

    def sentence(self, kind: str, in_abstract: bool, is_wrong: bool = False) -> tuple[str, Fault | None]:
        """`kind` is "score", "gain" or "trap"."""
        chance, results = self.chance, self.results
        contest = chance.choice(results.contests)
        won = [at for at in results.of_kind("score") if results.ranked(contest, at)[0].is_own]
        at = chance.choice(won)
        column, rival = results.columns[at], results.ranked(contest, at)[1]
        twins = [each for each in won if each != at and results.columns[each].metric == column.metric]
        twin = chance.choice(twins) if twins and not (column.split or results.contests[1:]) else None
        is_fastest = any(results.ranked(contest, each)[0].is_own for each in results.of_kind("cost")[-1:])
        options = {"score": wordings.SCORES, "gain": wordings.GAINS, "trap": wordings.TRAPS}[kind]
        if results.is_ablation:
            options, rival = wordings.ABLATIONS, chance.choice(contest[:-1])
        elif kind != "trap" and twin is not None and chance.happens(0.3):
            options = wordings.PAIRS if kind == "score" else wordings.PAIRED_GAINS
        elif kind == "gain" and is_fastest and chance.happens(0.4):
            options, at = wordings.SPEEDS, results.of_kind("cost")[-1]
        while "<table>" in (template := chance.wording(options)) and in_abstract:
            pass
        numbers = self._numbers(contest[-1], rival, at)
        if twin is not None:
            numbers |= {f"{name}2": value for name, value in self._numbers(contest[-1], rival, twin).items()}
        starred = STARRED.search(template)
        if is_wrong and starred:
            slot = starred[1]
            truth = numbers[slot]
            numbers[slot] = self._wrong(slot.removesuffix("2"), truth, twin if slot.endswith("2") else at)
        unit = results.columns[at].metric.unit
        scores = {
            name: f"{numbers[name]}{unit}" for name in ("a", "a2", "b", "near", "beyond", "rounded") if name in numbers
        }
        words = self._words(contest[-1], rival, at, twin)
        text = fill(template.replace("<*", "<"), **(numbers | scores | words))
        if not (is_wrong and starred):
            return text, None
        rule = "text-differs" if kind == "score" else "gain-differs"
        return text, Fault(rule, results.label, tuple(re.findall(r"\d+\.\d+", text)), f"{text} It should be {truth}.")

    def _numbers(self, own: Row, rival: Row, at: int) -> dict[str, Decimal]:
        metric, a, b = self.results.columns[at].metric, own.values[at], rival.values[at]
        gain = abs(a - b)
        return {
            "a": a,
            "b": b,
            "gain": gain,
            "relative": (100 * gain / b).quantize(TENTH),
            "times": (b / a).quantize(TENTH),
            "under": (gain * Decimal("0.8")).quantize(gain, "ROUND_DOWN"),
            "rounded": round(a, metric.digits - 1),
            "near": a - self.chance.number(metric.step, 3 * metric.step, metric.digits),
            "beyond": a + self.chance.number(0.5 * metric.step, 2 * metric.step, metric.digits),
        }

    def _wrong(self, slot: str, truth: Decimal, at: int) -> Decimal:
        """A number near the truth that no other reading of the column gives."""
        rows = [row for row in self.results.rows if at in row.values]
        if slot in ("a", "b"):
            explained = {value for row in rows for value in row.values.values()}
            step = (
                abs(self.results.columns[at].metric.step) * self.chance.uniform(0.2, 0.8) * self.chance.choice([1, -1])
            )
        else:
            readings = [self._numbers(own, row, at) for own in rows if own.is_own for row in rows]
            explained = {each[name] for each in readings for name in ("gain", "relative", "times")}
            step = float(truth) * self.chance.uniform(0.15, 0.4)
        last_place = Decimal(1).scaleb(int(truth.as_tuple().exponent))
        wrong = (truth + Decimal(step)).quantize(truth)
        while abs(wrong - truth) < 3 * last_place or any(abs(wrong - each) < last_place for each in explained):
            wrong += last_place.copy_sign(Decimal(step))
        return wrong

    def _words(self, own: Row, rival: Row, at: int, twin: int | None) -> dict[str, str]:
        column = self.results.columns[at]
        metric, rises = column.metric, column.metric.step > 0
        data = f"the {column.data_set} {column.split.lower()} set" if column.split else column.data_set
        article = "an" if re.match(r"[aeAEI]|mI|mA|[FHLNRS][A-Z1@]", metric.words) else "a"
        return {
            "own": self.own_name,
            "base": rival.name,
            "part": rival.name.removeprefix("w/o "),
            "metric": metric.words,
            "an metric": f"{article} {metric.words}",
            "An metric": f"{article.title()} {metric.words}",
            "set": column.data_set,
            "data": f"{data} with the {own.group}" if self.results.contests[1:] else data,
            "data2": "" if twin is None else self.results.columns[twin].data_set,
            "table": f"Table~{self.results.label}",
            "unit": metric.unit,
            "points": metric.points,
            "moves": "raises" if rises else "lowers",
            "better": "higher" if rises else "lower",
            "sign": "+" if rises else "$-$",
        }
