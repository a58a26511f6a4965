"""Formulas in an exported article, and what its preamble must define for them."""

import re
from collections.abc import Iterator

from PIL import ImageColor

from notes.exchange.exports import tex
from notes.exchange.exports.tex_grammar import WHOLE_DISPLAYS
from notes.writing.markup import lines
from notes.writing.markup.numbering import ARGUMENT, rows
from readings.latex.tokens import without_comments

# Everything here works with a basic TeX installation, which lacks cancel.sty.
_STRUCK = r"""\IfFileExists{cancel.sty}{\usepackage{cancel}}{}
\newcommand{\struck}[2]{\mathord{\text{\sbox0{$#2$}\rlap{\usebox0}%
  \raisebox{-\dp0}{\resizebox*{\wd0}{\dimexpr\ht0+\dp0\relax}{\raisebox{\depth}{$#1$}}}}}}
\providecommand{\cancel}{\struck/}
\providecommand{\bcancel}{\struck\backslash}
\providecommand{\xcancel}[1]{\struck/{\struck\backslash{#1}}}"""
_OF_MATHTOOLS = """xLeftarrow xRightarrow xleftrightarrow xLeftrightarrow xhookleftarrow xhookrightarrow xmapsto
    xrightharpoondown xrightharpoonup xleftharpoondown xleftharpoonup xrightleftharpoons xleftrightharpoons overbracket
    underbracket mathllap mathrlap mathclap vcentcolon dblcolon Coloneqq Eqqcolon colonapprox colonsim"""
_BRACKETS = {
    "bra": r"\mathinner{\langle{#1}|}",
    "ket": r"\mathinner{|{#1}\rangle}",
    "braket": r"\mathinner{\langle{#1}\rangle}",
    "Bra": r"\left\langle#1\right|",
    "Ket": r"\left|#1\right\rangle",
    "Braket": r"\left\langle#1\right\rangle",
    "set": r"\{\,#1\,\}",
    "Set": r"\left\{\,#1\,\right\}",
}
# What the preamble needs for each command or environment beyond those of amsmath.
_NEEDS = {
    **dict.fromkeys(_OF_MATHTOOLS.split(), r"\usepackage{mathtools}"),
    **dict.fromkeys(("{dcases}", "{rcases}", "{drcases}"), r"\usepackage{mathtools}"),
    **{f"{{{kind}matrix*}}": r"\usepackage{mathtools}" for kind in ("", *"pbBvV")},
    **dict.fromkeys(("cancel", "bcancel", "xcancel"), _STRUCK),
    **{name: rf"\newcommand{{\{name}}}[1]{{{body}}}" for name, body in _BRACKETS.items()},
    **dict.fromkeys(("color", "textcolor", "colorbox", "fcolorbox"), ""),
    "boldsymbol": r"\renewcommand{\boldsymbol}{\bm}",  # As bm leaves it, one within another never ends.
    "{CD}": r"\usepackage{amscd}",
    "mathscr": r"\usepackage[mathscr]{euscript}",
    "bbone": r"\newcommand{\bbone}{{\mathrm{1\mkern-4.5mu l}}}",
}
# The blackboard font has only capitals, and other symbols in the places of digits and small letters.
_NOT_IN_THE_FONT = re.compile(r"\\(?:mathbbm?|mathds|Bbb)(?:\s*\{\s*([a-z0-9]+)\s*\}|\s*([0-9])|\s+([a-z]))")
_COLOUR = re.compile(rf"\\(?:(fcolorbox)\s*{ARGUMENT}|(colorbox|color|textcolor))\s*(?:{ARGUMENT})?")
_WHOLE = re.compile(rf"\\begin(\{{{WHOLE_DISPLAYS}\}})(?:(?!\\end\1).)*+\\end\1", re.DOTALL)
LABEL = "[A-Za-z0-9:._-]+"
_LABELLED = re.compile(rf"(\\tag\*?\{{[A-Za-z0-9.'-]+\}})\\label\{{({LABEL})\}}")


def typeset(source: str, *, displayed: bool, typed: str = "") -> str | None:
    """None unless it is safe. A number gets the label that follows it in `typed`."""
    try:
        source = _NOT_IN_THE_FONT.sub(_blackboard, _COLOUR.sub(_by_its_value, source))
    except ValueError:
        return None
    source = without_comments(source).strip()
    is_whole = displayed and _WHOLE.fullmatch(source)
    fitted = source if is_whole else lines.nested(source) if displayed else _in_one_row(source)
    if (safe := tex.formula(fitted, also=_NEEDS)) is None:
        return None
    if not displayed:
        return f"${safe or '{}'}$"
    for tag, label in _LABELLED.findall(typed):
        safe = safe.replace(tag, rf"{tag}\label{{{label}}}", 1)
    if is_whole:
        return safe
    environment = "gather*" if len(rows(safe)) > 1 else "equation*"
    return f"\\begin{{{environment}}}\n{safe or '{}'}\n\\end{{{environment}}}"


def definitions(body: str) -> Iterator[str]:
    """The lines of the preamble that these formulas need."""
    return filter(None, dict.fromkeys(map(_NEEDS.get, tex.names_in(body))))


def _in_one_row(source: str) -> str:
    """In a table's cell, the end of a row would end the table's."""
    return r"\quad ".join(row for row, _ in rows(lines.inline(source)))


def _blackboard(found: re.Match[str]) -> str:
    letters = found[1] or found[2] or found[3]
    return {"1": r"{\bbone}", "k": r"{\Bbbk}"}.get(letters, rf"\mathbf{{{letters}}}")


def _by_its_value(found: re.Match[str]) -> str:
    """KaTeX takes any colour of CSS, and TeX stops at a name that it does not know. Raises `ValueError`."""
    if found[4] is None:
        raise ValueError(found[0])
    names = (name.strip() for name in (found[2], found[4]) if name is not None)
    colours = (ImageColor.getrgb(re.sub("^(?=[0-9a-fA-F]{6}$)", "#", name))[:3] for name in names)
    return rf"\{found[1] or found[3]}[HTML]" + "".join(f"{{{bytes(colour).hex().upper()}}}" for colour in colours)
