"""Writes an invented paper around its tables, plants faults in it, and typesets it."""

import json
import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from benchmarks.audit import wordings
from benchmarks.audit.chance import Chance
from benchmarks.audit.fields import FIELDS, Field, method_names
from benchmarks.audit.prose import Writer
from benchmarks.audit.results import Fault, Results, ablation, comparison, plant_average, plant_bold
from benchmarks.audit.tables import MACROS, Setter, fill

CLASSES = (
    ("article", "10pt"),
    ("article", "twocolumn"),
    ("amsart", "10pt"),
    ("IEEEtran", "conference,twocolumn"),
    ("scrartcl", "11pt,abstract=true"),
    ("elsarticle", "5p,twocolumn"),
    ("llncs", "runningheads"),
    ("article", "11pt,twocolumn"),
    ("scrartcl", "10pt,twocolumn,abstract=true"),
)
# Each with a file that shows whether its font is installed.
FONTS = (("lmodern", "lmr10.pfb"), ("mathptmx", "utmr8a.pfb"), ("charter", "bchr8a.pfb"), ("mathpazo", "uplr8a.pfb"))
ROMAN = ("I", "II", "III", "IV")


@cache
def is_installed(file: str) -> bool:
    return subprocess.run(["kpsewhich", file], capture_output=True).returncode == 0


@dataclass
class Paper:
    chance: Chance
    area: Field
    own: str
    layout: tuple[str, str]
    year: int = 2025
    tables: list[Results] = field(default_factory=list)
    # Titles, by their numbers in the reference list.
    cited: dict[int, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    abstract: list[str] = field(default_factory=list)
    discussion: dict[str, list[str]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"{self.own}: Gated Memory for {self.area.task.title()}"

    @property
    def labels(self) -> Sequence[str]:
        return ROMAN if self.layout[0] == "IEEEtran" else "1234"

    def write_about(self, results: Results, wrong: list[str]) -> None:
        """`wrong` lists the kinds of sentence that get a fault."""
        writer = Writer(self.chance, results, self.own)
        kinds = ["gain"] if results.is_ablation else ["score", "gain", "trap", "score", "gain", "trap"]
        said = self.discussion[results.label] = [f"Table~{results.label} lists the results."]
        for at, kind in enumerate(kinds):
            in_abstract = results is self.tables[0] and at < 2
            is_wrong = kind in wrong and (kind not in kinds[at + 1 :] or self.chance.happens(0.5))
            text, fault = writer.sentence(kind, in_abstract, is_wrong)
            (self.abstract if in_abstract else said).append(text)
            if fault:
                wrong.remove(kind)
                self.faults.append(fault)

    def typeset(self, pdf: Path) -> None:
        """Beside the PDF go its source, and its labels with the faults."""
        setters = [Setter(self.chance, results) for results in self.tables]
        source = pdf.with_suffix(".tex")
        source.write_text(self._latex(setters), encoding="utf-8")
        with tempfile.TemporaryDirectory() as folder:
            command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", source.absolute()]
            ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
            if ran.returncode:
                raise SystemExit(f"{source} could not be typeset:\n{ran.stdout[-800:]}")
            made = Path(folder, pdf.name)
            pdf.write_bytes(made.read_bytes())
            pages = dict(re.findall(r"newlabel\{table:(\w+)\}\{\{.*?\}\{(\d+)\}", made.with_suffix(".aux").read_text()))
        grids = [{"page": int(pages[each.results.label])} | each.labels() for each in setters]
        labels = {"title": self.title, "year": self.year, "grids": grids, "faults": list(map(asdict, self.faults))}
        pdf.with_suffix(".json").write_text(json.dumps(labels), encoding="utf-8")

    def _filler(self, paragraphs: int) -> str:
        texts = (" ".join(self.chance.sample(wordings.FILLERS, 6)) for _ in range(paragraphs))
        return fill("\n\n".join(texts), task=self.area.task)

    def _latex(self, setters: list[Setter]) -> str:
        name, options = self.layout
        font, file = self.chance.style(FONTS)
        has_captions_above = self.chance.happens(0.6)
        opening = f"We propose {self.own}, a method for {self.area.task} that learns which features to keep."
        abstract = rf"\begin{{abstract}}{opening} {wordings.FILLERS[6]} {' '.join(self.abstract)}\end{{abstract}}"
        front = [abstract, r"\maketitle"] if name in ("amsart", "elsarticle") else [r"\maketitle", abstract]
        parts = [
            rf"\documentclass[{options}]{{{name}}}\usepackage[T1]{{fontenc}}",
            rf"\usepackage{{{font if is_installed(file) else 'lmodern'}}}",
            r"\usepackage[margin=1in]{geometry}" * (name == "article"),
            r"\usepackage{amssymb,booktabs,graphicx}\usepackage[table]{xcolor}" + MACROS,
            rf"\begin{{document}}\title{{{self.title}}}\author{{Anonymous}}\date{{}}",
            *front,
            rf"\section{{Introduction}}{self._filler(3)}\section{{Method}}{self._filler(4)}\section{{Experiments}}",
        ]
        for setter, heading in zip(setters, ["Main results", "Further benchmarks", "Transfer", ""], strict=False):
            results = setter.results
            is_narrow = len(results.columns) < 6 and not (setter.spread or setter.is_turned or setter.has_group_column)
            is_wide = "twocolumn" in options and not is_narrow
            parts += [
                rf"\subsection{{{'Ablation study' if results.is_ablation else heading}}}",
                setter.latex(is_wide, has_captions_above),
                " ".join(self.discussion[results.label]),
                self._filler(2),
            ]
        titles = {at: f"Invented report number {at}" for at in range(1, 25)} | self.cited
        entries = "".join(rf"\bibitem{{{at}}} Anonymous. {title}. {2000 + at}." for at, title in titles.items())
        parts.append(rf"\section{{Conclusion}}{self._filler(1)}\begin{{thebibliography}}{{99}}{entries}")
        return "\n\n".join([*parts, r"\end{thebibliography}\end{document}"])


def begin(chance: Chance, own: str = "", area: Field | None = None) -> Paper:
    area = area or chance.choice(FIELDS)
    name, options = chance.style(CLASSES)
    return Paper(chance, area, own, (name if is_installed(f"{name}.cls") else "article", options))


def invent(seed: int, number: int, is_held_out: bool) -> Paper:
    """Every fourth paper is a control, with no fault."""
    chance = Chance(f"{seed} {number} {is_held_out}", is_held_out)
    paper = begin(chance)
    area, labels = paper.area, iter(paper.labels)
    names, data_sets = method_names(chance, 7), chance.sample(area.data_sets.split(), 12)
    count = chance.randint(2, 3)
    tables = [comparison(chance, area, next(labels), data_sets[at::3], names) for at in range(count)]
    if chance.happens(0.5):
        tables.append(ablation(chance, next(labels), tables[0]))
    paper.own, paper.tables = names[0], tables
    share = 0 if number % 4 == 0 else 0.5
    for results in tables:
        planted = [
            plant(chance, results)
            for plant, odds in ((plant_bold, 1), (plant_average, 2))
            if chance.happens(share * odds)
        ]
        paper.faults += filter(None, planted)
        paper.write_about(results, [kind for kind in ("score", "gain") if chance.happens(share)])
    return paper
