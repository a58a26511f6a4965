"""Sets a table in one of the ways that authors do, and says what a reader would take from it."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from benchmarks.audit.chance import Chance
from benchmarks.audit.results import Results, Row

# These stand in for multirow, makecell and adjustbox, and put the same marks on the page.
MACROS = r"""
\newcommand\spanning[2]{\smash{\raisebox{\dimexpr\normalbaselineskip*(1-#1)/2\relax}{#2}}}
\newcommand\stacked[2][c]{\begin{tabular}{@{}#1@{}}#2\end{tabular}}
\newsavebox\fitted
\newcommand\fit[1]{\sbox\fitted{#1}\ifdim\wd\fitted>\linewidth\resizebox{\linewidth}{!}{\usebox\fitted}\else\usebox\fitted\fi}
"""
RULES = {
    "booktabs": (r"\toprule", r"\midrule", r"\bottomrule"),
    "grid": (r"\hline", "", ""),
    "double": (r"\hline\hline", r"\hline", r"\hline\hline"),
    "lines": (r"\hline", r"\hline", r"\hline"),
    "none": ("", r"\noalign{\smallskip}", ""),
    "bars": (r"\toprule", r"\midrule", r"\bottomrule"),
}
SPREADS = (
    r"<value> $\pm$ <spread>",
    r"<value>$_{\pm <spread>}$",
    r"<value>$^{\pm <spread>}$",
    r"<value>{\scriptsize$\pm$<spread>}",
    r"<value> & <spread>",
    r"\stacked{<value>\\{\scriptsize($\pm$<spread>)}}",
    r"<value> (<spread>)",
    r"<value>(<digits>)",
    r"<value>\,{\tiny\color{gray}($\pm$<spread>)}",
    r"<value>$\pm$<spread>",
    r"<value>$_{\pm <bare>}$",
    r"<value>$_{(<spread>)}$",
)
DELTAS = (r" (<delta>)", r" {\scriptsize\color{teal}(<delta>)}", r"$_{<delta>}$")
CITATIONS = ("", " [<n>]", r"~{\scriptsize[<n>]}", r"$^{<n>}$", " (Anonymous, 20<n>)", " (Anon. et al., 20<n>a)")
OWN_NAMES = ("<own>", "<own> (ours)", r"\textbf{<own>} (Ours)", r"\textbf{<own>}", "Ours", "Proposed")
GROUPS = ("centred", "spanning", "first row", "rotated", "heading", "shaded")
LONG_NAME = "with longer training"
LEGENDS = {
    "best": ("The best results are in bold.", r"\textbf{Bold}: best.", "Boldface marks the top score in a column."),
    "block": ("The best of each block is in bold.", "Bold is best per setting.", "We embolden each group's winner."),
    "own": ("Our results are in bold.", "Bold marks our method.", "The proposed model is set in boldface."),
}


def fill(template: str, **values: object) -> str:
    for name, value in values.items():
        template = template.replace(f"<{name}>", str(value))
    return template


def citation_number(method: str) -> int:
    """It is also the last two digits of the year."""
    return 10 + sum(map(ord, method)) % 14


@dataclass
class Setter:
    chance: Chance
    results: Results

    def __post_init__(self) -> None:
        chance, results = self.chance, self.results
        has_spreads = any(row.spreads for row in results.rows)
        self.rules = chance.style([*RULES, "booktabs", "booktabs", "booktabs"])
        self.spread = chance.style(SPREADS) if has_spreads else ""
        self.groups = chance.style(GROUPS) if results.rows[0].group else ""
        if self.groups == "rotated" and not results.contests[1:]:
            self.groups = "spanning"  # A family has too few rows for a label on its side.
        self.has_group_column = self.groups in ("spanning", "rotated", "first row")
        self.citation = "" if results.is_ablation else chance.style(CITATIONS)
        self.own = "<own>" if results.is_ablation else chance.style(OWN_NAMES)
        self.is_plain = not (has_spreads or results.is_ablation)
        self.delta = chance.style(DELTAS) if self.is_plain and chance.happens(0.2) else ""
        self.aligns_points = self.is_plain and not self.delta and chance.happens(0.15)
        self.has_arrows, self.is_shaded = chance.happens(0.5), chance.happens(0.3)
        self.underlines = results.bolding == "best" and not self.aligns_points and chance.happens(0.3)
        self.has_units, self.has_sizes = chance.happens(0.3), chance.happens(0.25) and bool(results.of_kind("average"))
        self.wrapped = results.rows[0] if not results.is_ablation and chance.happens(0.15) else None
        self.is_turned = self.is_plain and not self.groups and not self.wrapped and chance.happens(0.15)
        self.bar = "|" if self.rules in ("grid", "bars") else ""
        self.end = r" \\ \hline" if self.rules == "grid" else r" \\"
        self.aligns_points &= not self.is_turned
        is_split = self.aligns_points or "&" in self.spread
        self.widths = [1 + (is_split and column.kind == "score") for column in results.columns]

    def latex(self, is_wide: bool, has_caption_above: bool) -> str:
        top, middle, bottom = RULES[self.rules]
        spec, head, body = self._turned() if self.is_turned else (self._spec(), self._head(), self._body())
        lines = "\n".join([top, *head, middle, *body, bottom])
        tabular = rf"\fit{{\begin{{tabular}}{{{spec}}}{lines}\end{{tabular}}}}"
        caption = rf"\caption{{{self._caption()}}}\label{{table:{self.results.label}}}"
        parts = [caption, r"\smallskip", tabular] if has_caption_above else [tabular, caption]
        name, size = "table*" if is_wide else "table", self.chance.choice(["", r"\small", r"\footnotesize"])
        return "\n".join([rf"\begin{{{name}}}[tb]\centering{size}", *parts, rf"\end{{{name}}}"])

    def labels(self) -> dict[str, Any]:
        results = self.results
        columns = [" ".join(column.path) for column in results.columns]
        rows = [
            {"method": self._plain_name(row), "cells": [self._label(row, at) for at in range(len(columns))]}
            | ({"group": row.group} if row.group else {})
            for row in results.rows
        ]
        if self.is_turned:
            turned = [{"method": name, "cells": [row["cells"][at] for row in rows]} for at, name in enumerate(columns)]
            columns, rows = [row["method"] for row in rows], turned
        style = {key: value for key, value in vars(self).items() if value and isinstance(value, str | bool)}
        return {"label": f"Table {results.label}", "columns": columns, "rows": rows, "style": style}

    def _label(self, row: Row, at: int) -> dict[str, float | None]:
        scale = 10**6 if self.results.columns[at].metric.unit == "M" else 1
        value, spread = row.values.get(at), row.spreads.get(at)
        return {"value": value and float(value * scale), "spread": spread and float(spread)}

    def _caption(self) -> str:
        results = self.results
        parts = [results.subject]
        if results.has_legend and results.bolding != "none":
            kind = "block" if results.bolding == "best" and results.contests[1:] else results.bolding
            parts += [self.chance.wording(LEGENDS[kind]), "The second best is underlined." * self.underlines]
        if self.spread:
            parts.append("We give the mean and standard deviation of five runs.")
        return " ".join(parts)

    def _spec(self) -> str:
        split = "r@{.}l" if self.aligns_points else r"r@{$\,\pm\,$}l"
        columns = ["l"] * (1 + self.has_group_column) + [split if width > 1 else "c" for width in self.widths]
        return f"|{'|'.join(columns)}|" if self.rules == "grid" else columns[0] + self.bar + "".join(columns[1:])

    def _across(self, width: int, text: str, align: str = "c") -> str:
        return rf"\multicolumn{{{width}}}{{{align}{'|' * (self.rules == 'grid')}}}{{{text}}}"

    def _heading(self, at: int, words: str) -> str:
        column = self.results.columns[at]
        if self.has_arrows and words == column.metric.heading and column.kind != "tick":
            return words + (r" $\uparrow$" if column.metric.step > 0 else r" $\downarrow$")
        return words

    def _head(self) -> list[str]:
        columns, lines = self.results.columns, []
        depth = max(len(column.path) for column in columns)
        paths = [("",) * (depth - len(column.path)) + column.path for column in columns]
        face = self.chance.choice(["{}", r"\textbf{{{}}}"])
        stub = face.format(self.chance.choice(["Method", "Model"]))
        for level in range(depth):
            cells = [""] * self.has_group_column + ["" if level else rf"\spanning{{{depth}}}{{{stub}}}"]
            start, under = len(cells) + 1, ""
            for _, run in groupby(range(len(columns)), key=lambda at: paths[at][: level + 1]):
                members = list(run)
                width, words = sum(self.widths[at] for at in members), paths[members[0]][level]
                cells.append(self._across(width, face.format(self._heading(members[0], words))))
                if words and self.rules != "none":
                    rule = r"\cmidrule(lr)" if self.rules in ("booktabs", "bars") else r"\cline"
                    under += f"{rule}{{{start}-{start + width - 1}}}"
                start += width
            is_last = level == depth - 1
            lines.append(" & ".join(cells) + (self.end if is_last else r" \\ " + under))
        if self.has_sizes:
            sizes = [f"{self.chance.randint(2, 390)}k" if column.data_set else "--" for column in columns]
            lines.append(
                "& " * (1 + self.has_group_column) + " & ".join(map(self._across, self.widths, sizes)) + self.end
            )
        return lines

    def _body(self) -> list[str]:
        lines: list[str] = []
        for group, run in groupby(self.results.rows, key=lambda row: row.group):
            rows = list(run)
            lines += [RULES[self.rules][1]] * bool(lines)
            if group and not self.has_group_column:
                text = self._across(
                    1 + sum(self.widths), rf"\textit{{{group}}}", "l" if self.groups == "heading" else "c"
                )
                lines.append(r"\rowcolor{gray!20}" * (self.groups == "shaded") + text + self.end)
            for row in rows:
                cells = [self._name(row), *(self._cell(row, at) for at in range(len(self.widths)))]
                end = self.end
                if self.has_group_column:
                    cells.insert(0, self._group(group, len(rows)) if row is rows[0] else "")
                    end = end if row is rows[-1] else end.replace(r"\hline", rf"\cline{{2-{2 + sum(self.widths)}}}")
                is_shaded = self.is_shaded and row.is_own and not self.has_group_column
                lines.append(r"\rowcolor{blue!10}" * is_shaded + " & ".join(cells) + end)
        return lines

    def _turned(self) -> tuple[str, list[str], list[str]]:
        """With the methods as columns."""
        rows = self.results.rows
        body = [
            [" ".join(self._heading(at, words) for words in column.path), *(self._cell(row, at) for row in rows)]
            for at, column in enumerate(self.results.columns)
        ]
        head, *lines = (" & ".join(cells) + self.end for cells in [["", *map(self._name, rows)], *body])
        return f"l{self.bar}" + "c" * len(rows), [head], lines

    def _group(self, group: str, height: int) -> str:
        if self.groups == "rotated":
            lines = group.replace(" ", r"\\")
            group = rf"\rotatebox[origin=c]{{90}}{{\scriptsize\stacked{{{lines}}}}}"
        return group if self.groups == "first row" else rf"\spanning{{{height}}}{{{group}}}"

    def _plain_name(self, row: Row) -> str:
        if row.is_own:
            return fill(self.own.replace(r"\textbf{<own>}", "<own>"), own=row.name)
        return f"{row.name} {LONG_NAME}" if row is self.wrapped else row.name

    def _name(self, row: Row) -> str:
        if row.is_own:
            return fill(self.own, own=row.name)
        citation = fill(self.citation, n=citation_number(row.name))
        if row is self.wrapped:
            return rf"\stacked[l]{{{row.name}\\{LONG_NAME}{citation}}}"
        return row.name + citation

    def _cell(self, row: Row, at: int) -> str:
        column = self.results.columns[at]
        if column.kind == "tick":
            return r"$\checkmark$" if at in row.ticks else r"$\times$"
        if at not in row.values:
            return self._across(self.widths[at], "--")
        face = r"\underline{{{}}}" if self.underlines and at in row.second else "{}"
        face = r"\textbf{{{}}}" if at in row.bold else face
        number = str(row.values[at])
        if self.aligns_points and self.widths[at] > 1:
            return " & ".join(map(face.format, number.split(".")))
        shows_unit = column.metric.unit == "M" or (self.has_units and self.is_plain)
        value = face.format(number + column.metric.unit * shows_unit)
        if at in row.spreads:
            spread = str(row.spreads[at])
            digits = spread.replace(".", "").lstrip("0")
            return fill(self.spread, value=value, spread=spread, bare=spread.lstrip("0"), digits=digits)
        if self.delta and row.is_own and column.kind == "score":
            contest = next(each for each in self.results.contests if each[-1] is row)
            rival = self.results.ranked(contest[:-1], at)[0]
            value += fill(self.delta, delta=rf"\ensuremath{{{row.values[at] - rival.values[at]:+}}}")
        return value
