"""Reads the definitions of macros, and expands them."""

import math
import re
from dataclasses import dataclass, field

from readings.latex.model import MAX_EXPANSIONS
from readings.latex.tokens import Stream, tokens_of, written

MAX_EXPANDED_TOKENS = 200_000  # that the macros of one formula may make
STAR, OPTION, PLAIN = "*", "[", ""
ABSENT, PRESENT = r"\NoValue", r"\BooleanTrue"
NEW_COMMANDS = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand", r"\newrobustcmd"}
DEFS = {r"\def", r"\gdef", r"\edef", r"\xdef"}
DOCUMENT_COMMANDS = {rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare")}
DELIMITERS = {r"\DeclarePairedDelimiter", r"\DeclarePairedDelimiterX"}
ENVIRONMENTS = {r"\newenvironment", r"\renewenvironment", r"\NewEnviron"}
DEFINERS = frozenset({*NEW_COMMANDS, *DEFS, *DOCUMENT_COMMANDS, *DELIMITERS, *ENVIRONMENTS})
DEFINERS |= {r"\let", r"\DeclareMathOperator", r"\DeclareMathAlphabet"}
# A macro made of these needs TeX itself. It is left as it is, since it often only restyles a standard command.
PROGRAMMING = re.compile(r"\\(?:\w*@\w[\w@]*|\w+@|expandafter|futurelet|csname|setbox|ooalign|mathpalette|catcode)$")
# TeX gives these a macro as one argument, so its expansion needs braces.
TAKES_ARGUMENT = re.compile(
    r"\\(?:(?:wide)?(?:hat|tilde|check)|bar|vec|d?dot|breve|(?:over|under)(?:line|brace)|sqrt|[dt]?frac|bm|boldsymbol"
    r"|math(?:bf|rm|it|sf|tt|bb|cal|scr|frak|op)|text(?:bf|rm|it|sf|tt)?)$"
)
PARAMETER = re.compile(r"#[1-9]$")
SPECIFIER = re.compile(r"[smog]|O\{((?:[^{}]|\{[^{}]*\})*)\}|[^\s+!]")


class EndlessMacro(ValueError):
    def __init__(self) -> None:
        super().__init__(f"Its macros expand more than the limit of {MAX_EXPANSIONS:,} times.")


class AllowanceSpent(EndlessMacro):
    pass


@dataclass
class Budget:
    """A macro can run away by how often it expands, or by how much it makes each time."""

    expansions: int = MAX_EXPANSIONS
    tokens: int = MAX_EXPANDED_TOKENS

    def spent_on(self, body: list[str]) -> list[str]:
        self.expansions, self.tokens = self.expansions - 1, self.tokens - len(body)
        if min(self.expansions, self.tokens) < 0:
            raise EndlessMacro
        return body


@dataclass(frozen=True)
class Macro:
    """Each parameter is a STAR, an OPTION, PLAIN or the token that ends it, with its default.

    `is_alias` marks a copy of a command that the text does not define, which a later definition must not change.
    """

    body: tuple[str, ...]
    parameters: tuple[tuple[str, tuple[str, ...]], ...] = ()
    opener: str = ""
    is_alias: bool = False

    def applied(self, stream: Stream) -> list[str]:
        """Its body, with the arguments that it takes from the stream."""
        if self.opener:
            stream.take(self.opener)
        arguments = {f"#{at}": _argument(stream, *parameter) for at, parameter in enumerate(self.parameters, 1)}
        arguments["##"] = ["#"]
        tokens: list[str] = []
        for token in self.body:
            if tokens[-1:] == ["#"] and token.isdigit():
                tokens[-1] += token  # a parameter of a definition within this one
            else:
                tokens += arguments.get(token, (token,))
            if len(tokens) > MAX_EXPANDED_TOKENS:
                raise EndlessMacro
        return tokens


def _argument(stream: Stream, kind: str, default: tuple[str, ...]) -> list[str]:
    if kind == PLAIN:
        return stream.argument() if not default or stream.peek() == "{" else [*default]
    if kind == STAR:
        return [PRESENT if stream.take("*") else ABSENT]
    if kind == OPTION:
        return [*default] if (option := stream.option()) is None else option
    return stream.until(" " if kind.isspace() else kind)


@dataclass
class Macros:
    r"""`known` has each command under its name, and an environment's halves under `\begin{name}` and `\end{name}`."""

    known: dict[str, Macro] = field(default_factory=dict)
    allowance: float = math.inf  # the characters that `expand` may still write, in all formulas together

    def define(self, definer: str, stream: Stream) -> None:
        """Takes the definition that follows one of the DEFINERS from the stream."""
        starred = stream.take("*")
        name = stream.word()
        if definer in ENVIRONMENTS:
            return self._define_environment(definer, name, stream)
        if definer == r"\let":
            stream.take("=")
            original = stream.word() or r"\relax"
            macro: Macro | None = self.known.get(original, Macro((original,), is_alias=True))
        else:
            macro = _read_macro(definer, stream, starred)
        if not name.startswith("\\") or (definer.lower().startswith(r"\provide") and name in self.known):
            return None
        if macro and macro.body != (r"\relax",) and not any(map(PROGRAMMING.match, macro.body)):
            self.known[name] = macro
        else:
            self.known.pop(name, None)
        return None

    def _define_environment(self, definer: str, name: str, stream: Stream) -> None:
        parameters, opening = _counted_parameters(stream), stream.argument()
        if definer != r"\NewEnviron":
            closing = stream.argument()
        else:
            at = opening.index(r"\BODY") if r"\BODY" in opening else len(opening)
            opening, closing = opening[:at], opening[at + 1 :]
        if not any(map(PROGRAMMING.match, opening + closing)) and not definer.startswith(r"\renew"):
            self.known[rf"\begin{{{name}}}"] = Macro(tuple(opening), parameters)
            self.known[rf"\end{{{name}}}"] = Macro(tuple(closing))

    def called(self, token: str, stream: Stream) -> Macro | None:
        """The macro that a token just taken from the stream calls. An environment's name is taken too."""
        if token not in (r"\begin", r"\end"):
            return self.known.get(token)
        name = stream.argument()
        if not (macro := self.known.get(f"{token}{{{''.join(name)}}}")):
            stream.push(["{", *name, "}"])
        return macro

    def expand(self, tex: str, limit: int = MAX_EXPANSIONS) -> str:
        """A formula without these macros. Definitions within it are learnt, and left out. Raises `EndlessMacro`."""
        stream, done, budget = Stream(tokens_of(tex)), list[str](), Budget(limit)
        while stream:
            token = stream.pop()
            if token[0] != "\\":
                done.append(token)
            elif token in DEFINERS:
                self.define(token, stream)
            elif (chosen := _chosen_branch(token, stream)) is not None:
                stream.push(chosen)
            elif not (macro := self.called(token, stream)):
                done.append(token)
            elif macro.is_alias:
                done += macro.body
            else:
                body = budget.spent_on(macro.applied(stream))
                self.allowance -= sum(map(len, body))
                if self.allowance < 0:
                    raise AllowanceSpent
                stream.push(["{", *body, "}"] if _needs_braces(done, body) else body)
        return written(done)


def _needs_braces(before: list[str], body: list[str]) -> bool:
    last = next((token for token in reversed(before[-20:]) if not token.isspace()), "")
    if not body or body[0] == "{" or len("".join(body)) == 1:
        return False
    return body[0][0] == "\\" if last in ("^", "_") else bool(TAKES_ARGUMENT.match(last))


def _chosen_branch(token: str, stream: Stream) -> list[str] | None:
    """What is left of one of the tests that macros for maths make; None if the token is no such test."""
    if token == r"\ifmmode":
        return _branch(stream.until(r"\fi"), holds=True)
    if token == r"\ifx":
        one, other, both = stream.argument(), stream.argument(), stream.until(r"\fi")
        return _branch(both, holds=one == other)
    if token == r"\mathchoice":
        displayed, *_ = (stream.argument() for _ in range(4))
        return ["{", *displayed, "}"]
    if test := re.fullmatch(r"\\If(Boolean|Value|NoValue)(TF|T|F)", token):
        holds = (stream.word() == ABSENT) == (test[1] == "NoValue")
        return {branch: stream.argument() for branch in test[2]}.get("T" if holds else "F", [])
    if token in (r"\ifthenelse", r"\ifstrempty", r"\ifblank"):
        asked, yes, no = stream.word(), stream.argument(), stream.argument()
        equal = re.fullmatch(r"\\equal\{(.*)\}\{(.*)\}", asked)
        return yes if (equal[1] == equal[2] if equal else asked in ("", r"\isempty{}")) else no
    return None


def _branch(both: list[str], *, holds: bool) -> list[str]:
    at = both.index(r"\else") if r"\else" in both else len(both)
    return both[:at] if holds else both[at + 1 :]


def _read_macro(definer: str, stream: Stream, starred: bool) -> Macro | None:
    if definer in NEW_COMMANDS:
        parameters = _counted_parameters(stream)
        return Macro(tuple(stream.argument()), parameters)
    if definer in DEFS:
        return _read_def(stream)
    if definer in DOCUMENT_COMMANDS:
        return _read_document_command(stream)
    if definer in DELIMITERS:
        return _read_delimiter(stream)
    if definer == r"\DeclareMathAlphabet":
        _, family, series, shape = (stream.word() for _ in range(4))
        style = r"\mathcal" if family in ("pzc", "cmsy") else r"\mathsf" if "sf" in family else r"\mathit"
        return Macro((r"\boldsymbol" if "b" in series else r"\mathrm" if shape == "n" else style,))
    return Macro((r"\operatorname", *"*" * starred, "{", *stream.argument(), "}"))


def _counted_parameters(stream: Stream) -> tuple[tuple[str, tuple[str, ...]], ...]:
    count, default = "".join(stream.option() or ()).strip(), stream.option()
    parameters = [(PLAIN, tuple[str, ...]())] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    return tuple(parameters if default is None else [(OPTION, tuple(default)), *parameters[1:]])


def _read_def(stream: Stream) -> Macro:
    stream.skip_space()
    pattern = []
    while (token := stream.pop()) not in ("{", ""):
        pattern.append(token)
    ends = [after for token, after in zip(pattern, [*pattern[1:], "#1"], strict=False) if PARAMETER.match(token)]
    parameters = tuple((PLAIN if PARAMETER.match(end) else end, ()) for end in ends)
    opener = pattern[0] if pattern and not PARAMETER.match(pattern[0]) else ""
    return Macro(tuple(stream.until("}")), parameters, opener)


def _read_document_command(stream: Stream) -> Macro | None:
    specifiers, body = list(SPECIFIER.finditer(stream.word())), stream.argument()
    kinds = {"s": STAR, "m": PLAIN, "g": PLAIN, "o": OPTION, "O": OPTION}
    if any(each[0][0] not in kinds for each in specifiers):
        return None
    defaults = [tuple(tokens_of(each[1] or "")) if each[0][0] in "mO" else (ABSENT,) for each in specifiers]
    return Macro(tuple(body), tuple(zip((kinds[each[0][0]] for each in specifiers), defaults, strict=True)))


def _read_delimiter(stream: Stream) -> Macro:
    counted = _counted_parameters(stream)
    left, right = stream.argument(), stream.argument()
    inside = stream.argument() if counted else ["#1"]
    # The star and the size come before the arguments that the body counts.
    inside = [
        f"#{int(token[1]) + 2}" if PARAMETER.match(token) else token for token in inside if token != r"\delimsize"
    ]
    parameters = ((STAR, ()), (OPTION, ()), *(counted or [(PLAIN, ())]))
    return Macro((r"\left", *left, *inside, r"\right", *right), parameters)


def take_definitions(tex: str, macros: Macros | None = None) -> tuple[str, Macros]:
    """The TeX without its definitions, and those, added to any that are given. Nothing is expanded."""
    macros, stream, rest = macros or Macros(), Stream(tokens_of(tex)), []
    while stream:
        if (token := stream.pop()) in DEFINERS:
            macros.define(token, stream)
        else:
            rest.append(token)
    return written(rest), macros
