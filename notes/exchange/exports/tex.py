"""Users' words and formulas in a TeX file. Words print as typed, and a formula can do nothing but set maths."""

import re
from textwrap import shorten

from pylatexenc.latexencode import unicode_to_latex

from readings.sources.latex import escaped

# What amsmath, amssymb and bm know. A list of what is allowed, since TeX has too many ways to name what is not.
COMMANDS = frozenset(
    """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi varpi
    rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi
    Omega ell hbar imath jmath aleph wp Re Im partial nabla infty emptyset varnothing forall exists nexists neg lnot
    top bot angle triangle square blacksquare Box checkmark prime dagger ddagger star ast circ bullet cdot times div pm
    mp oplus ominus otimes odot oslash cap cup sqcup uplus vee wedge lor land setminus backslash diamond intercal
    le leq ge geq leqslant geqslant ne neq ll gg sim simeq approx cong equiv propto asymp doteq triangleq lesssim
    gtrsim prec succ preceq succeq subset supset subseteq supseteq subsetneq sqsubseteq in ni notin mid nmid parallel
    perp models vdash dashv not colon to gets mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow
    Leftrightarrow longrightarrow longleftarrow Longrightarrow Longleftrightarrow longmapsto implies impliedby iff
    uparrow downarrow updownarrow nearrow searrow hookrightarrow rightharpoonup leadsto xrightarrow xleftarrow
    sum prod coprod int iint iiint oint bigcup bigcap bigoplus bigotimes bigodot bigvee bigwedge limits nolimits
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min
    Pr sec sin sinh sup tan tanh bmod pmod mod operatorname frac dfrac tfrac cfrac binom tbinom dbinom choose over sqrt
    hat widehat tilde widetilde bar overline underline vec dot ddot check breve acute grave mathring overrightarrow
    overleftarrow overbrace underbrace overset underset stackrel substack boxed left right middle big Big bigg Bigg bigl
    bigr Bigl Bigr biggl biggr Biggl Biggr langle rangle lceil rceil lfloor rfloor lvert rvert lVert rVert vert Vert
    lbrace rbrace lbrack rbrack dots ldots cdots vdots ddots dotsc dotsb quad qquad enspace thinspace phantom hphantom
    vphantom smash hline mathbb mathbf mathcal mathfrak mathit mathrm mathsf mathtt mathnormal boldsymbol bm pmb mathop
    mathbin mathrel mathord text textbf textit textrm textsf texttt textnormal textsc mbox rm bf it cal displaystyle
    textstyle scriptstyle scriptscriptstyle tag notag nonumber eqref label begin end""".split()  # noqa: SIM905
)
# What KaTeX, and so the editor, also knows.
SHORTHANDS = {
    **{name: rf"\mathbb{{{name}}}" for name in "RNZ"},
    "argmax": r"\operatorname*{arg\,max}",
    "argmin": r"\operatorname*{arg\,min}",
    "coloneqq": r"\mathrel{:=}",
    "mathscr": r"\mathcal",
    "lt": "<",
    "gt": ">",
    "rarr": r"\rightarrow",
    "larr": r"\leftarrow",
}
WHOLE_DISPLAYS = r"(?:equation|align|alignat|gather)\*?"
_ENVIRONMENT = re.compile(
    rf"\{{(?:{WHOLE_DISPLAYS}|aligned|alignedat|gathered|split|cases|array|(?:[pbBvV]|small)?matrix)\}}"
)
_TOKEN = re.compile(r"\\([A-Za-z]+)|\\.|\^\^|[{}#%$&]|\\$", re.S)
# pdfTeX's Latin Modern has these.
_PRINTABLE = re.compile("[\x00-\x7f¡-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’‚“”„†‡•…‰‹›€™]")
_SYMBOLS = {raised: rf"\textsuperscript{{{plain}}}" for raised, plain in zip("⁰⁴⁵⁶⁷⁸⁹⁻", "0456789-", strict=True)} | {
    arrow: rf"\ensuremath{{\{way}arrow}}" for arrow, way in zip("↑↓←→", ("up", "down", "left", "right"), strict=True)
}


def words(text: str) -> str:
    return escaped(text)


def formula(tex: str) -> str | None:
    """The TeX as it was typed, with KaTeX's shorthands spelt out. None if it holds anything else than known maths."""
    depth = 0
    environments: list[str] = []
    for token in _TOKEN.finditer(tex):
        name = token[1]
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if (
            depth < 0
            or token[0] in ("^^", "#", "%", "\\", r"\(", r"\)", r"\[", r"\]")
            or (token[0] == "$" and not depth)
            or (token[0] == "&" and not environments)
        ):
            return None
        if name and name not in COMMANDS and name not in SHORTHANDS:
            return None
        if name in ("begin", "end"):
            if not (environment := _ENVIRONMENT.match(tex, token.end())):
                return None
            if name == "begin":
                environments.append(environment[0])
            elif not environments or environments.pop() != environment[0]:
                return None
    if depth or environments:
        return None
    return re.sub(r"\n\s*\n", "\n", _TOKEN.sub(lambda token: SHORTHANDS.get(token[1], token[0]), tex))


def printed_as_source(tex: str) -> str:
    """A line for the account of what an export leaves out."""
    return f"The typesetting of a formula, which is printed as its source: {shorten(tex, 100, placeholder=' …')}"


def declarations(text: str) -> list[str]:
    """pdfTeX stops at a character that it does not know. These give it a symbol, or else the code point, to print."""
    stand_ins = {f"{ord(character):04X}": _stand_in(character) for character in _unknown(text)}
    return [rf"\DeclareUnicodeCharacter{{{code}}}{{{each or f'[U+{code}]'}}}" for code, each in stand_ins.items()]


def unprintable(text: str) -> list[str]:
    return [character for character in _unknown(text) if not _stand_in(character)]


def _unknown(text: str) -> list[str]:
    return sorted(set(_PRINTABLE.sub("", text)))


def symbol(character: str) -> str:
    """The known maths that sets it, if there is any."""
    found = re.fullmatch(r"\\ensuremath\{(.+)\}", unicode_to_latex(character, unknown_char_warning=False))
    return (found and formula(found[1])) or ""


def _stand_in(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    if maths := symbol(character):
        return rf"\ensuremath{{{maths}}}"
    return " " if character.isspace() else ""
