"""LaTeX in bibliography fields, turned into text.

pylatexenc knows the commands, but is slow on whole fields and drops whatever follows a bare %, which exporters leave
unescaped. So it is asked about one command at a time, and its answers are remembered.
"""

import re
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text

from readings.sources.record import SCRIPTS, printable

PIECE = re.compile(
    r"""(?=[$\\h`'~{}-])  # skips plain text quickly
    (?: (?P<maths>\$\$[^$]{1,2000}\$\$|\$(?=[^$]{1,2000}\$(?!\d))[^$]+\$)
    | \\url\s*\{(?P<url>[^{}]*)\} | (?P<link>https?://[^\s{}]+)
    | \\text(?P<script>su(?:per|b)script\s*\{[\d+−–()-]+\})
    | \\(?:href|noopsort)\s*\{[^{}]*\}
    | (?P<accent>\\(?:[`'^"~=.]\s*|[bcdHkruv](?![a-zA-Z])\s*)(?:\{\s*\\?[a-zA-Z]\s*\}|\\[ij]\b\s?|[a-zA-Z]))
    | (?P<command>\\[a-zA-Z]+)[ ]*
    | \\(?P<escaped>.)
    | (?P<ligature>---?|``|''|~)
    | [{}])""",
    re.X | re.S,
)
LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "-": "-"}
ESCAPED = {"\\": " ", ",": " ", ";": " ", ":": " ", "-": "", "/": "", "!": "", "@": "", "(": "$", ")": "$"}
COMMANDS = {r"\TeX": "TeX", r"\LaTeX": "LaTeX", r"\BibTeX": "BibTeX", r"\par": "\n\n", r"\textbar": "|"}
COMMANDS |= {r"\textless": "<", r"\textgreater": ">", r"\textunderscore": "_", r"\textquotesingle": "'"}
COMMANDS |= {r"\textasciicircum": "^", r"\textasciitilde": "~", r"\textbraceleft": "{", r"\textbraceright": "}"}
# NASA ADS names journals by the macros of AASTeX, which its files do not define.
COMMANDS |= {
    r"\aap": "Astronomy & Astrophysics",
    r"\aaps": "Astronomy & Astrophysics Supplement Series",
    r"\aj": "The Astronomical Journal",
    r"\apj": "The Astrophysical Journal",
    r"\apjl": "The Astrophysical Journal Letters",
    r"\apjs": "The Astrophysical Journal Supplement Series",
    r"\araa": "Annual Review of Astronomy and Astrophysics",
    r"\jcap": "Journal of Cosmology and Astroparticle Physics",
    r"\mnras": "Monthly Notices of the Royal Astronomical Society",
    r"\nat": "Nature",
    r"\pasj": "Publications of the Astronomical Society of Japan",
    r"\pasp": "Publications of the Astronomical Society of the Pacific",
    r"\physrep": "Physics Reports",
    r"\prl": "Physical Review Letters",
    **{rf"\pr{part}": f"Physical Review {part.upper()}" for part in "abcde"},
}
# They print nothing themselves, and do nothing but change the look of what follows.
STYLES = frozenset(
    """bf bfseries em emph enquote ensuremath it itshape lowercase mbox mkbibemph mkbibitalic mkbibquote normalfont
    protect relax rm sc scshape sf sl text textbf textit textnormal textrm textsc textsf textsl textsubscript
    textsuperscript texttt textup tt uppercase""".split()  # noqa: SIM905
)
SPECIALS = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_"}
    | {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}", "^": r"\textasciicircum{}"}
    | {"~": r"\textasciitilde{}", "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
CONVERTER = LatexNodes2Text()


def to_text(latex: str) -> str:
    """Formulas stay as TeX, unless they are mere symbols, as in $\\beta$-VAE."""
    return printable(PIECE.sub(_piece, latex))


def unknown_commands(latex: str) -> list[str]:
    """Those that `to_text` can give nothing for, such as the macros of somebody's manuscript."""
    commands = (piece["command"] for piece in PIECE.finditer(latex) if piece["command"]) if "\\" in latex else ()
    return [command for command in commands if command[1:] not in STYLES and not to_text(command)]


def split_outside_braces(text: str, separator: str) -> list[str]:
    pieces, start, depth, quoted = [], 0, 0, False
    for mark in re.finditer(rf'\\.|[{{}}"{separator}]', text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0 and mark[0] == '"':
            quoted = not quoted
        elif depth == 0 and mark[0] == separator and not quoted:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    return [*pieces, text[start:]]


def escaped(text: str) -> str:
    """TeX that prints this text as it is."""
    return text.translate(SPECIALS)


def verbatim(latex: str) -> str:
    """For addresses, DOIs and paths, where ~ and -- mean themselves."""
    latex = re.sub(r"\\url(?=\{)|(?<!\\)[{}]", "", latex.replace(r"$\backslash$", "\\"))
    latex = re.sub(r"\\text(?:underscore|less|greater|asciitilde) ?", lambda name: COMMANDS[name[0].strip()], latex)
    return printable(re.sub(r"\\([_%&#$~{}])", r"\1", latex)).strip()


def _piece(piece: re.Match[str]) -> str:
    kind = piece.lastgroup
    if kind is None:
        return ""
    text = piece[kind]
    match kind:
        case "maths":
            return _maths(text)
        case "url" | "link":
            return verbatim(text)
        case "script":
            return text.partition("{")[2][:-1].translate(SCRIPTS[text[:3]])
        case "accent":
            return _convert(re.sub(r"\\([ij])\b\s?", r"\1", text))
        case "command":
            return COMMANDS.get(text) or _convert(text + "{}{}")
        case "escaped":
            return ESCAPED.get(text, text)
    return LIGATURES[text]


def _maths(formula: str) -> str:
    parts = re.findall(r"\\[a-zA-Z]+|[^{}]", formula.strip("$"))
    symbols = [_convert(part) if len(part) > 1 else part for part in parts]
    is_plain = (
        all(len(symbol) == 1 for symbol in symbols) and not {"^", "_", "\\"} & set(parts) and r"\sqrt" not in parts
    )
    return "".join(symbols) if is_plain and not formula.startswith("$$") else formula


@lru_cache(maxsize=4096)
def _convert(command: str) -> str:
    try:
        text = str(CONVERTER.latex_to_text(command))
    except (AttributeError, IndexError, KeyError, TypeError, ValueError):  # a command that misses its arguments
        return ""
    return "" if "%" in text else text
