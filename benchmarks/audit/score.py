"""Compares what the audit gives for a paper with what was printed and planted in it."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
RULES = ("bold-not-best", "text-differs", "gain-differs", "average-differs", "baseline-differs", "stronger-baseline")


def labels_of(pdf: Path) -> Json:
    return json.loads(pdf.with_suffix(".json").read_text(encoding="utf-8"))


def plain(name: str | None) -> str:
    return "".join(filter(str.isalnum, re.sub(r"\[\d+\]", "", name or "").casefold()))


def is_same(wanted: Json, found: Json) -> bool:
    return all(math.isclose(wanted[key] or 0, found[key] or 0) for key in ("value", "spread"))


def shows(finding: Json, fault: Json) -> bool:
    words = " ".join([finding["message"], finding["arithmetic"], *(place["words"] for place in finding["places"])])
    return finding["rule"] == fault["rule"] and set(re.findall(r"\d+\.\d+", words)).issuperset(fault["numbers"])


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)

    def add_findings(self, paper: str, faults: list[Json], findings: list[Json]) -> None:
        for fault in faults:
            is_found = any(shows(finding, fault) for finding in findings)
            self.counts.update({f"{fault['rule']} planted": 1, f"{fault['rule']} found": is_found})
            if not is_found:
                self.remarks.append(f"Missed in {paper}, Table {fault['table']}, {fault['rule']}: {fault['words']}")
        for finding in findings:
            if not any(shows(finding, fault) for fault in faults):
                self.counts[f"{finding['rule']} false"] += 1
                places = " | ".join(place["words"] for place in finding["places"])
                self.remarks.append(f"False in {paper}, Table {finding['table']}, {finding['rule']}: {places}")

    def add_table(self, paper: str, grid: Json, tables: list[Json]) -> None:
        """A cell is right if its number was read, and rightly named if that has its row's and column's names."""
        table = next(
            (each for each in tables if f"Table {each['label']}" == grid["label"]), {"rows": [], "columns": []}
        )
        unclaimed = [
            (plain(row["method"]), plain(column["name"]), cell)
            for row in table["rows"]
            for column, cell in zip(table["columns"], row["cells"], strict=True)
            if cell["value"] is not None
        ]
        counts: Counter[str] = Counter()
        for row in grid["rows"]:
            names = {plain(row["method"]), plain(row.get("group", "") + row["method"])}
            for column, cell in zip(grid["columns"], row["cells"], strict=True):
                if cell["value"] is not None:
                    same = [each for each in unclaimed if is_same(cell, each[2])]
                    named = [each for each in same if each[0] in names and each[1] == plain(column)]
                    counts.update(cells=1, right=bool(same), named=bool(named))
                    if same:
                        unclaimed.remove((named or same)[0])
        is_clean = counts["named"] == counts["cells"] and not unclaimed
        self.counts.update(counts, tables=1, clean=is_clean)
        if not is_clean:
            shares = f"{counts['right']} right and {counts['named']} named of {counts['cells']}"
            self.remarks.append(f"Misread in {paper}, {grid['label']}: {shares}, {len(unclaimed)} extra")

    def report(self) -> str:
        counts = self.counts
        lines = ["| Rule | Planted | Found | Recall | False findings |", "| --- | --- | --- | --- | --- |"]
        for name, rules in [*((f"`{rule}`", [rule]) for rule in RULES), ("All", RULES)]:
            planted, found, false = (
                sum(counts[f"{rule} {what}"] for rule in rules) for what in ("planted", "found", "false")
            )
            lines.append(f"| {name} | {planted} | {found} | {f'{found / planted:.0%}' if planted else '–'} | {false} |")
        if not counts["cells"]:
            return "\n".join(lines)
        right, named = (counts[what] / counts["cells"] for what in ("right", "named"))
        lines.append(f"\nOf {counts['cells']:,} cells, {right:.1%} are right and {named:.1%} rightly named.")
        lines.append(f"Of {counts['tables']} tables, {counts['clean'] / counts['tables']:.0%} need no correction.")
        return "\n".join(lines)
