"""The text that a reader sees in a cell written in LaTeX, Markdown or HTML."""

import html
import re
import unicodedata
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

MACROS = get_default_latex_context_db()
RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
OPTION = r"\[[^\[\]]*\]"

# How many leading arguments of a command print nothing.
HIDDEN_ARGUMENTS = {
    1: r"cite[a-zA-Z]*|[a-z]+cite|[cC]?ref|eqref|label|tnote|(?:table)?footnote|[hv]?phantom|[hv]space|"
    r"adjustbox|rowstyle|SetRow|ding|"
    r"(?:text|cell|row)?color|colorbox|rotatebox|scalebox|raisebox|parbox|href|hyperref|includegraphics",
    2: r"rule|fontsize|resizebox|setlength|multicolumn|multirow",
}
HIDDEN = re.compile(
    "|".join(rf"\\(?:{names})\*?(?:\s*(?:{OPTION})*{GROUP}){{{count}}}" for count, names in HIDDEN_ARGUMENTS.items())
    + rf"|\\begin\{{(?:tabular|array|minipage|turn|rotate)\}}(?:{OPTION})?{GROUP}"
    + r"|\\(?:begin|end)\{[a-zA-Z]+\}"
    + r"|\\(?:kern|[hv]skip)\s*-?[\d.]+\s*(?:pt|e[mx]|[cm]m)|(?<=\\\\)\[-?[\d.]+\s*[a-z]{2}\]"
    + rf"|\\footnotemark(?:{OPTION})?"
    + rf"|\\(?:makecell|thead|shortstack|num|tablenum){OPTION}"
)
STYLE = re.compile(
    r"\\(?:text(?:bf|it|sc|tt|rm|sf|sl|up|normal)?|math(?:bf|it|rm|sf|tt|cal|bb)|emph|underline|uline|ul|pmb|bm|boldsymbol|"
    r"boldmath|bf|it|em|rm|sc|tt|sf|bfseries|itshape|scshape|tiny|scriptsize|footnotesize|small|normalsize|[lL]arge|"
    r"scriptstyle|scriptscriptstyle|displaystyle|selectfont|centering|mbox|makecell|thead|shortstack|ensuremath|"
    r"(?:table)?num|raggedright|arraybackslash|left|right|xspace|hfill)(?![a-zA-Z])"
)
SYMBOLS = {
    "pm": "±", "textpm": "±", "cdot": "·", "times": "×", "sim": "~", "textasciitilde": "~", "dagger": "†",
    "dag": "†", "ddagger": "‡", "ddag": "‡", "ast": "*", "star": "*", "uparrow": "↑", "downarrow": "↓",
    "Uparrow": "↑", "Downarrow": "↓", "checkmark": "✓", "cmark": "✓",
    "textperiodcentered": "·", "xmark": "✗", "textbackslash": "\\",
    "textasciicircum": "^", "textbar": "|", "textless": "<", "textgreater": ">", "newline": " ", "quad": " ",
}  # fmt: skip
TOKEN = re.compile(r"""\\[`'"^~=.](?:\{[a-zA-Z]\}|[a-zA-Z])|\\([a-zA-Z]+)(\{(?!\}))?|\\(.)|\}\{|[{}$~]""", re.DOTALL)
SCRIPT = re.compile(rf"(?<!\\)([_^])\s*({GROUP}|\\[a-zA-Z]+|-?\d+|[^\s\\{{}}$])")
DINGBAT = re.compile(r"\\ding\{5([1-6])\}")
QUANTITY = re.compile(rf"\\(?:SI|qty)(?:{OPTION})?({GROUP})({GROUP})|\\(?:si|unit)(?:{OPTION})?({GROUP})")
SI_UNITS = {
    "percent": r"\%", "second": "s", "minute": "min", "hour": "h", "day": "d", "byte": "B", "watt": "W", "joule": "J",
    "nano": "n", "micro": "µ", "milli": "m", "kilo": "k", "mega": "M", "giga": "G", "tera": "T", "mebi": "Mi",
    "gibi": "Gi", "per": "/", "decibel": "dB", "meter": "m", "metre": "m",
}  # fmt: skip
TEXT_SCRIPT = re.compile(r"\\text(sub|super)script")
LOOKS_LIKE_LATEX = re.compile(r"\\[a-zA-Z%&#_,]|\$[^$\s](?:[^$]*[^$\s])?\$(?!\d)|[_^]\{|\{,\}|\$[-+<>]\$")

HTML_SCRIPT = re.compile(r"<(sub|sup)>(.*?)</\1>", re.IGNORECASE)
HTML_TAG = re.compile(
    r"</?(?:[biusap]|em|strong|ins|del|span|font|small|code|mark|div|center|img)(?:\s[^<>]*)?/?>", re.I
)
LINK = re.compile(r"!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\((?:[^()]|\([^()]*\))*\)|\[\^[^\]]+\]")
EMPHASIS = re.compile(
    r"(?<!\\)(\*\*|~~|`)(?=\S)(.+?)(?<!\\)\1|(?<![\w\\*])(\*|__?)(?=[^\s*])([^*]{1,200}?)(?<![\s\\])\3(?!\w)"
)


def plain_text(source: str) -> str:
    """For a cell of unknown origin: what looks like LaTeX is read as LaTeX, and `top_k` or `$5` stays."""
    text = re.sub(r"<br\s*/?>", " ", source, flags=re.IGNORECASE)
    text = HTML_SCRIPT.sub(lambda found: _script(found[1].lower() == "sup", found[2], found), text)
    text = LINK.sub(lambda found: found[1] or "", HTML_TAG.sub("", text))
    for _ in range(2):
        text = EMPHASIS.sub(lambda found: found[2] or found[4], text)
    if LOOKS_LIKE_LATEX.search(text):
        text = latex_text(text)
    text = re.sub(r"\\([*|\[\]<>`$])", r"\1", text)
    return tidy(re.sub(r"&#?\w+;", lambda found: html.unescape(found[0]), text))


def latex_text(source: str) -> str:
    """A cell that holds nothing but a macro of the authors' own keeps that macro, so that it is not taken for empty."""
    text = DINGBAT.sub(lambda found: "✓" if found[1] in "12" else "✗", QUANTITY.sub(_quantity, source))
    text = STYLE.sub("", HIDDEN.sub("", text))
    text = TEXT_SCRIPT.sub(lambda found: "_" if found[1] == "sub" else "^", text)
    text = SCRIPT.sub(lambda found: _script(found[1] == "^", _printed(found[2]), found), text)
    unknown = [name for name in re.findall(r"\\([a-zA-Z]+)", text) if not _symbol(name)]
    printed = _printed(text.replace("---", "—").replace("--", "–")).replace("``", "“").replace("''", "”")
    return tidy(printed) or (f"\\{unknown[-1]}" if unknown else "")


def tidy(text: str) -> str:
    visible = re.sub("[\u200b\u200e\u200f\u2060\ufeff\xad\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufffe\uffff]", "", text)
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def _quantity(found: re.Match[str]) -> str:
    """A value and a unit as siunitx writes them."""
    unit = re.sub(r"\\([a-z]+)\s*", lambda name: SI_UNITS.get(name[1], name[1]), found[2] or found[3])
    return f"{found[1]} {unit}" if found[1] else unit


def _script(raised: bool, content: str, place: re.Match[str]) -> str:
    content = content.strip()
    after_number = re.search(r"\d[%}$*\s]*$", place.string[: place.start()])
    if content.startswith("±"):
        return f" {content}"
    if raised and re.fullmatch(r"[-−+]?\d+", content):
        return content.translate(RAISED)
    if after_number and re.fullmatch(r"[-−+↑↓]?\s*\d*\.\d+%?" if raised else r"[-−+↑↓]?\s*\d*\.?\d+%?", content):
        return f" ({content})"
    return f"^{content}" if raised and len(content) == 1 and content.isalpha() else content


def _printed(latex: str) -> str:
    return TOKEN.sub(_token, latex)


def _token(found: re.Match[str]) -> str:
    name, argument, escaped = found.groups()
    if name:
        # The space keeps the two numbers of `85.3\std{0.4}` apart.
        return _symbol(name) or (" " if argument else "")
    if escaped:
        return "" if escaped in "!-/()" else " " if escaped in "\\,;: \n" else escaped
    if found[0].startswith("\\"):
        return _accented(found[0])
    touches_digits = (
        found.string[found.start() - 1 : found.start()].isdigit() and found.string[found.end() :][:1] != "±"
    )
    return " " if found[0] == "~" or (found[0] == "}{" and touches_digits) else ""


@lru_cache(maxsize=2048)
def _symbol(name: str) -> str:
    printed = getattr(MACROS.get_macro_spec(name), "simplify_repl", None)
    return SYMBOLS.get(name) or (printed if isinstance(printed, str) and "%" not in printed and name != "today" else "")


@lru_cache(maxsize=2048)
def _accented(latex: str) -> str:
    return str(LatexNodes2Text().latex_to_text(latex))
