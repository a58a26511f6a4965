"""The characters that a formula prints, in a form in which they compare with a PDF's text.

Only letters, digits and the signs that every font names are kept. Big operators, brackets and accents are not: many
fonts give them no name, or that of a letter.
"""

import re
import unicodedata
from functools import cache, lru_cache

from readings.latex.tokens import Stream, tokens_of

GREEK = re.compile(
    r"\\(?:var)?(alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|upsilon|phi"
    r"|chi|psi|omega)",
    re.IGNORECASE,
)
OPERATORS = re.compile(
    r"\\(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|arg(?:max|min)?|deg|det|dim|exp|gcd|hom|inf|ker|lg|lim(?:inf|sup)?|ln"
    r"|log|max|min|Pr|sup|mod)"
)
SIGNS = "=+-<>≤≥∈×∂∇∞≈∼→⊙⊗⊕±"
NAMED = dict(
    pair.split(":")
    for pair in """le:≤ leq:≤ leqslant:≤ ge:≥ geq:≥ geqslant:≥ in:∈ notin:∈ times:× partial:∂ nabla:∇ infty:∞ approx:≈
    sim:∼ to:→ rightarrow:→ mapsto:→ longrightarrow:→ xrightarrow:→ odot:⊙ otimes:⊗ oplus:⊕ pm:± ne:= neq:= coloneqq:=
    eqqcolon:= doteq:= cong:∼= lt:< gt:> ell:l imath:i jmath:j hbar:h bmod:mod pmod:mod
    Re:R Im:I i:i j:j R:R N:N Z:Z
    varlimsup:lim varliminf:lim varinjlim:lim varprojlim:lim injlim:injlim projlim:projlim""".split()  # noqa: SIM905
)
UNPRINTED_ARGUMENTS = {
    r"\end": 1,
    r"\phantom": 1,
    r"\hphantom": 1,
    r"\vphantom": 1,
    r"\rule": 2,
    r"\ref": 1,
    r"\eqref": 1,
    r"\cref": 1,
    r"\Cref": 1,
    r"\autoref": 1,
    r"\genfrac": 4,
}
FOLDED = str.maketrans({"−": "-", "–": "-", "∆": "Δ", "⩽": "≤", "⩾": "≥", "ı": "i", "ȷ": "j", "ħ": "h", "≔": "="})


@lru_cache(maxsize=4096)
def glyphs_of(tex: str) -> str:
    """In the order in which TeX draws them, which puts a superscript before a subscript. `tex` is standalone."""
    stream, printed = Stream(tokens_of(tex)), []
    while stream:
        token = stream.pop()
        if token == r"\begin":
            if stream.word() in ("array", "subarray"):
                stream.argument()
        elif token in UNPRINTED_ARGUMENTS:
            for _ in range(UNPRINTED_ARGUMENTS[token]):
                stream.argument()
        elif token == "_":
            below = _script(stream)
            stream.push([*(_script(stream) if stream.take("^") else ()), " ", *below])
        else:
            printed.append(_printed_by(token) if token[0] == "\\" else token)
    return glyphs_in("".join(printed))


def _script(stream: Stream) -> list[str]:
    """A command that takes an argument, as in `_\\text{max}`, needs no braces around it."""
    is_bare, script = stream.peek() != "{", stream.argument()
    takes_argument = is_bare and script and script[0].startswith((r"\text", r"\math"))
    return ["{", *script, "{", *(stream.argument() if takes_argument else ()), "}", "}"]


@cache
def _printed_by(command: str) -> str:
    if greek := GREEK.fullmatch(command):
        name = greek[1].upper().replace("LAMBDA", "LAMDA")  # Unicode's spelling
        return unicodedata.lookup(f"GREEK {'SMALL' if greek[1].islower() else 'CAPITAL'} LETTER {name}")
    return command[1:] if OPERATORS.fullmatch(command) else NAMED.get(command[1:], "")


def glyphs_in(printed: str) -> str:
    return "".join(map(_folded, printed))


@cache
def _folded(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).translate(FOLDED).replace("ς", "σ")
    return "".join(
        part for part in parts if part in SIGNS or (part.isalnum() and (part.isascii() or "Α" <= part <= "ω"))
    )
