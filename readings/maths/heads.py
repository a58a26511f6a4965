"""Which symbols a formula names: "x" in "x \\in R^d", and both in "a = 1, b = 2"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from readings.latex.glyphs import glyphs_in, glyphs_of
from readings.latex.katex import typesets
from readings.latex.tokens import Stream, tokens_of, written
from readings.maths.transcribing import FUNCTION_NAMES

RELATION = re.compile(
    r"[=<>:]|\\(?:in|sim|[lg]eq?(?:slant)?|subset(?:eq)?|colon(?:eqq?)?|triangleq|equiv|doteq|approx|simeq|propto|ll|gg"
    r"|leftarrow|gets|stackrel|overset)"
)
GIVES_VALUE = ("=", ":", r"\equiv", r"\triangleq", r"\coloneqq", r"\doteq", r"\stackrel", r"\overset")
REMARK = re.compile(rf"(?:\\left)?\(\s*(?:{RELATION.pattern})(?![a-z])[^()]*\)$")  # as in "d (< n)"
FIRST_ROW = re.compile(r"\s*\\begin\{(?:aligned|gathered|split)\}")
# Letters that stand for a count in "n layers". Others give "x coordinates" and "F tests".
COUNTER = re.compile(r"[b-dhk-np-tB-DG-NP-Tℓ](?:_.*)?|\\ell")
OPENERS = {"{", "(", "[", r"\{", r"\langle", r"\lfloor", r"\lceil"}
CLOSERS = {"}", ")", "]", r"\}", r"\rangle", r"\rfloor", r"\rceil"}
SPACING = r"(?:\s|[~&]|\\[ ,;:!]|\\(?:q?quad|displaystyle|textstyle|left|right|[bB]ig+[lr]?)(?![a-zA-Z]))+"
MAX_HEAD_CHARACTERS = 90
MAX_HEADS = 8
MAX_NAME_LETTERS = 14
# What may stand around a symbol's letters, once its scripts and arguments are gone.
DRESSING = re.compile(
    r"\\(?:math[a-z]+|text[a-z]*|operatorname|bold(?:symbol)?|Bbb|frak|bm|pmb|bf|rm|it|cal|sf|tt|(?:wide)?(?:hat|tilde)|bar|d?dot|check"
    r"|vec|over(?:line|(?:left|right)arrow)|underline|prime)(?![a-zA-Z])|[{}']"
)
BARRED = re.compile(r"(?:\||\\l?vert|\\mid)(.+?)(?:\||\\r?vert|\\rangle)|\\ket(.+)")
DEFINED_SIGN = re.compile(r"\\(?:odot|otimes|oplus|nabla)")
NUMBER_SET = re.compile(r"\\mathbb ?\{?[RNZC]\b")
DERIVED = re.compile(r"\^\{?(?:2|-1|T|\\top|\\dagger|\\intercal)\}?$|[_^]\{[^{}]*[-+]|\([\d, ]*\)$")
ORDINAL = re.compile(r"\^\{(?:\\[a-z]+ ?\{?)?(?:th|st|nd)\}")


@dataclass(frozen=True)
class Head:
    """`name` is its letters without scripts. `relation` follows it in the formula, if anything does.

    A `derived` one, such as a square or a product, is a symbol only if a sentence says so outright.
    """

    source: str
    tex: str
    name: str
    relation: str
    derived: bool

    @cached_property
    def key(self) -> str:
        """The same however the scripts are ordered and braced."""
        core, sub, sup, arguments = taken_apart(self.tex.replace("'", r"^\prime "))
        return re.sub(r"[\s{}]|\\(?:mathrm|text(?:rm|normal)?|rm|operatorname)\b", "", f"{core}_{sub}^{sup}{arguments}")

    @property
    def has_value(self) -> bool:
        return self.relation in GIVES_VALUE

    @property
    def is_function(self) -> bool:
        return bool(taken_apart(self.tex)[3])

    @property
    def may_count(self) -> bool:
        return bool(COUNTER.fullmatch(self.tex))

    def is_scripted_with(self, printed: str) -> bool:
        _, sub, sup, _ = taken_apart(self.tex)
        return glyphs_of(sub) + glyphs_of(sup) == glyphs_in(printed)


def heads_of(source: str, standalone: Callable[[str], str]) -> list[Head]:
    """A macro may hide the formula's relation, and then the symbol is given without macros."""
    return written_heads(source, standalone) or written_heads(standalone(source), str)


def written_heads(source: str, standalone: Callable[[str], str]) -> list[Head]:
    heads: list[Head] = []
    tokens = tokens_of(source[opening.end() :] if (opening := FIRST_ROW.match(source)) else source)
    parts = [split(part, RELATION.fullmatch) for _, part in split(tokens, ",".__eq__)[:MAX_HEADS]]
    if len(parts[0]) == 1 and any(re.search(r"dots|\.\.\.|…", written(part[0][1])) for part in parts):
        return []
    for sides in parts:
        if len(sides) > 2 and re.fullmatch(r"[\s\d.-]+", written(sides[0][1])):  # as in "0 < x < 1"
            sides = sides[1:]
        relation = sides[1][0] if sides[1:] else ""
        if heads and heads[-1].relation not in ("", relation):
            break  # the rest is a condition or more values, as in "x = 1, i < n"
        if head := head_of(written(sides[0][1]), relation, standalone):
            heads.append(head)
    return heads


def head_of(side: str, relation: str, standalone: Callable[[str], str]) -> Head | None:
    if len(side := side.strip()) > MAX_HEAD_CHARACTERS:
        return None
    source = re.sub(rf"^{SPACING}(?<!\\left)|(?:\s|[~&.]|\\[ ,;:!])+$", "", REMARK.sub("", side))
    tex = re.sub(r"(?:^|(?<=\{))\{([A-Za-z])\}", r"\1", standalone(source))  # the braces that a macro left
    if not typesets(tex) or r"\quad" in tex or not (name := name_of(tex)):
        return None
    is_word = re.search(r"\\(?:text|math(?:rm|it|sf|tt)|oper|rm)", tex) or (name.islower() and len(name) > 2)
    is_product = len(name) > 1 and name[0] not in "Δδ" and not is_word
    return Head(source, tex, name, relation, is_product or bool(DERIVED.search(tex) or NUMBER_SET.match(tex)))


def split(tokens: list[str], is_divider: Callable[[str], object]) -> list[tuple[str, list[str]]]:
    """The parts between dividers that stand outside all brackets, each with the divider before it."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    depth = 0
    for token in tokens:
        depth = max(depth + (token in OPENERS) - (token in CLOSERS), 0)
        if not depth and is_divider(token):
            parts.append((token, []))
        else:
            parts[-1][1].append(token)
    return parts


def taken_apart(tex: str) -> tuple[str, str, str, str]:
    """What is left without scripts and arguments, and then those. Nothing, if a letter follows any of them."""
    tex = re.sub(r"(?<=\w)\[([^\[\]]*)\]$", r"(\1)", tex)
    stream, core, scripts, arguments = Stream(tokens_of(re.sub(SPACING, " ", tex))), list[str](), {"_": "", "^": ""}, ""
    while stream:
        token = stream.pop()
        if token in scripts and not arguments:
            scripts[token] += script_from(stream)
        elif token == "(" and core and not arguments:
            arguments = f"({written(stream.until(')', '('))})"
        elif (arguments or any(scripts.values())) and glyphs_of(token):
            return "", "", "", ""
        else:
            core.append(token)
    return written(core).strip(), scripts["_"], scripts["^"], arguments


def script_from(stream: Stream) -> str:
    """What follows "_" or "^". A font's command takes its argument along."""
    script = stream.argument()
    if len(script) == 1 and re.match(r"\\(?:math|text|bold|bm)", script[0]):
        script += ["{", *stream.argument(), "}"]
    return written(script)


def name_of(tex: str) -> str:
    """The letters of a symbol, or nothing for any other formula."""
    if DEFINED_SIGN.fullmatch(tex):
        return glyphs_of(tex)
    core, _, _, arguments = taken_apart(tex)
    core = DRESSING.sub(" ", core).strip()
    if barred := BARRED.fullmatch(core):
        core = barred[1] or barred[2]
    name = glyphs_of(core)
    is_letters = name.isalpha() and all(
        token.isspace() or (glyphs_of(token) and token[1:] not in FUNCTION_NAMES) for token in tokens_of(core)
    )
    is_notation = name in FUNCTION_NAMES or ORDINAL.search(tex) or (name in ("O", "o", "Θ", "Ω") and arguments)
    return name if is_letters and len(name) <= MAX_NAME_LETTERS and not is_notation else ""
