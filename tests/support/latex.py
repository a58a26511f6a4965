"""Real TeX and real KaTeX, for the tests that read LaTeX."""

import json
import subprocess
from pathlib import Path

KATEX = """
const katex = require("katex");
const failure = (tex) => {
  try { katex.renderToString(tex, { displayMode: true, strict: false }); } catch (error) { return error.message; }
};
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0)).map(failure).filter(Boolean)));
"""


def document(body, preamble="", options=""):
    return f"\\documentclass[{options}]{{article}}\n\\usepackage{{amsmath,amssymb}}\n{preamble}\n" + (
        f"\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )


def compiled(tex, folder, runs=1):
    """The paths of the source and of its PDF. The test needs "pdflatex"."""
    (source := folder / "paper.tex").write_text(tex, encoding="utf-8")
    for _ in range(runs):
        subprocess.run(["pdflatex", "-halt-on-error", source.name], cwd=folder, capture_output=True, check=True)
    return source, source.with_suffix(".pdf")


def katex_failures(formulas):
    root = Path(__file__).parents[2]
    done = subprocess.run(["node", "-e", KATEX], input=json.dumps(formulas).encode(), cwd=root, capture_output=True)
    return json.loads(done.stdout)
