"""Fuzzes our own parsers, guided by coverage: python -m benchmarks.fuzz [--seconds N] [TARGET ...]. It needs Atheris.

An exception that is no worded refusal, or an input that takes over two seconds, is saved under test-results/.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

SEEDS = {
    "identifiers": ["arXiv:1706.03762v5 [cs.CL], hep-th/9408099", "https://doi.org/10.1145/3448016.3452841."],
    "markup": ["# A\n- $a_i$ [[x|y]] `c`\n  1. \\(b\\)\n\n$$m \\tag{7}$$\n\n|a|$P(y|x)$|\n|-|-|\n> ```py\n> x\n> ```"],
    "tables": [
        "\\begin{tabular}{lc}\\toprule A & \\multicolumn{2}{c}{B $\\uparrow$}\\\\ "
        "\\multirow{2}*{x} & $8.3_{\\pm.4}$ & 2e3\\end{tabular}",
        "| Method | BLEU ↑ |\n| --- | --- |\n| Ours | **28.4** ± 0.2 |\n| Theirs | 2.3×10¹⁹ (6.6) |",
        "Method;Acc\nOurs;85,3\nBase;65M",
    ],
    "references": [
        "J. Ba, J. R. Kiros, and G. Hinton. Layer normalization. arXiv:1607.06450, 2016.",
        "Wu Y, Li X (2016) “A”. J 3:1",
    ],
    "latex": [
        "\\documentclass{a}\\usepackage{physics}\\newcommand\\v[2][1]{#2_#1}\\def\\b#1\\e{\\begin{align}#1\\end{align}}"
        "\\begin{document}$\\v x$ %c\n\\b a&=\\text{$b$}\\notag\\\\[2pt]&\\dv{f}{x}\\label{l}\\e\\end{document}",
        "\\NewDocumentCommand\\n{som}{\\IfValueT{#2}{#3}}\\let\\m\\n\\newif\\ifa\\ifa\\input{main}\\else"
        "$$\\begin{array}{*{2}{c}}\\m[1]2\\end{array}\\eqno(1)$$\\fi\\newenvironment{e}{\\[}{\\]}",
    ],
    "archives": [],  # made by `packed_sources`
    "search": ['"zero shot" -gate author:wu C++ 稀疏* year:2020 NEAR('],
    "summary": [
        "## 2 Notation\n| $n$ | tokens |\n|-|-|\n## 4 Results\n"
        "It is 2.0 ± 0.1 better than B, by Eq. (1) $x_i \\tag{1}$.\n1 Verdict\nyes"
    ],
}
SLOW_SECONDS = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--in-process", help=argparse.SUPPRESS)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(SEEDS))
    options = parser.parse_args()
    if options.in_process:
        fuzz(options.in_process, options.seconds)
    findings = 0
    for name in options.targets or SEEDS:
        command = [sys.executable, "-m", __spec__.name, "--seconds", str(options.seconds), "--in-process", name]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        findings += bool(done.returncode)
        report = done.stdout[-1500:] + done.stderr[-600:] if done.returncode else done.stderr.splitlines()[-1]
        print(f"{name}: {report}", flush=True)
    sys.exit(findings)


def fuzz(name: str, seconds: int) -> None:
    import atheris

    with atheris.instrument_imports(include=["notes", "readings"]):
        target = targets()[name]
    encoding = "latin-1" if name == "archives" else "utf-8"  # Latin-1 has a character for every byte
    Path("test-results").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[name] or packed_sources()):
            Path(corpus, str(number)).write_text(seed, encoding=encoding)
        flags = [f"-max_total_time={seconds}", f"-timeout={SLOW_SECONDS}", "-max_len=2000", "-len_control=20"]
        flags.append(f"-artifact_prefix=test-results/{name}-")
        atheris.Setup([name, corpus, *flags], lambda data: target(data.decode(encoding, errors="ignore")))
        atheris.Fuzz()


def packed_sources() -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "source")).mkdir()
        (source / "main.tex").write_text(SEEDS["latex"][0])
        packed = (shutil.make_archive(str(source), kind, source) for kind in ("zip", "gztar"))
        return [Path(name).read_bytes().decode("latin-1") for name in packed]


def targets() -> dict[str, Callable[[str], None]]:
    from notes.evidence.critique.checks import check
    from notes.evidence.critique.paste import to_markdown
    from notes.evidence.critique.summary import parse as parse_summary
    from notes.evidence.results.grid import from_table
    from notes.evidence.results.outcome import Outcome
    from notes.evidence.results.plots import plot_of
    from notes.evidence.tables.model import TableError
    from notes.evidence.tables.read import read_table
    from notes.writing import markup
    from readings.index.query import parse as parse_query
    from readings.index.snippets import snippet
    from readings.latex import UnreadableSource
    from readings.latex.glyphs import glyphs_of
    from readings.latex.rows import statements_of
    from readings.latex.source import read_source
    from readings.latex.standalone import of_rows
    from readings.pdf.entry import parse_entry
    from readings.sources.errors import FinalError
    from readings.sources.identifiers import read_identifier, read_paste

    def identifiers(text: str) -> None:
        with suppress(FinalError):
            for found in read_paste(text).identifiers[:3]:
                read_identifier(str(found))

    def prose(text: str) -> None:
        assert "".join(text[span.start : span.end] for span in markup.segments(text)) == text
        with suppress(markup.TextTooLong):
            assert "<script" not in markup.render(text).html

    def tables(text: str) -> None:
        with suppress(TableError):
            outcome = Outcome(from_table(read_table(text)).model_copy(update={"confirmed": True}))
            assert bool(outcome.sentence) == bool(outcome.lines)
            for key in [None, *(metric.key for metric in outcome.metrics[:2])]:
                plot_of(outcome, key)

    def summary(text: str) -> None:
        with suppress(markup.TextTooLong):
            check(parse_summary(to_markdown(text)))

    def latex(content: bytes) -> None:
        with tempfile.NamedTemporaryFile() as file, suppress(UnreadableSource):
            Path(file.name).write_bytes(content)
            source = read_source(Path(file.name))
            for formula in source.formulas:
                glyphs_of(source.tex_of(formula))
                for statement in statements_of(formula):
                    of_rows(statement.rows, source.packages, statement.environment)

    return {
        "latex": lambda text: latex(text.encode()),
        "archives": lambda text: latex(text.encode("latin-1")),
        "identifiers": identifiers,
        "markup": prose,
        "tables": tables,
        "references": lambda text: parse_entry(text) and None,
        "search": lambda text: snippet(text, parse_query(text, ("author", "year"))) and None,
        "summary": summary,
    }


if __name__ == "__main__":
    main()
