"""Finds the usual slips in a formula, since TeX stops at one and then sets none of the document.

It also adds the braces that KaTeX does without and TeX needs, as in `x_\\neq`.
"""

import re
from dataclasses import dataclass

from readings.latex.tokens import Stream, written

TOKEN = re.compile(r"\\(?:begin|end)\{[A-Za-z*]+\}|\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
WHOLE_DISPLAYS = r"(?:equation|align|alignat|gather)\*?"
# Each argument is Maths, Text, the Same as around it, a Length, a Delimiter, a Word, an Option or a "*".
_ARGUMENTS = {
    "M": r"""math(?:bb|bf|cal|frak|it|rm|sf|tt|normal|scr|op|bin|rel|ord|open|close|punct|inner|ring|[lrc]lap)|pmb
        |(?:wide)?(?:hat|tilde)|bar|vec|d{1,4}ot|check|breve|acute|grave|boxed|p?mod|pod|ensuremath
        |overline|(?:over|under)(?:brace|bracket|(?:left|right|leftright)arrow)|[bx]?cancel|[bB]ra|[kK]et|[bB]raket|[sS]et""",
    "MM": "[dt]?(?:frac|binom)|(?:over|under)set|stackrel",
    "MMMM": "mathchoice",
    "OM": "sqrt|x[A-Za-z]*(?:arrow|harpoon[a-z]*|mapsto)",
    "OMM": "cfrac",
    "*M": "operatorname",
    "T": "text(?:bf|it|rm|sf|tt|normal|sc|md|up|circled)?|emph|[mf]box|[lr]lap|underbar",
    "*T": "tag",
    "S": "[hv]?phantom|underline",
    "OS": "smash",
    "*L": "hspace",
    "OLL": "rule",
    "LT": "raisebox",
    "D": "[bB]igg?[lmr]?|middle",
    "WWWWMM": "genfrac",
    "OW": "color",
    "OWS": "textcolor",
    "OWT": "colorbox",
    "OWWT": "fcolorbox",
}
_TAKES = {kinds: re.compile(rf"\\(?:{names})", re.VERBOSE) for kinds, names in _ARGUMENTS.items()}
_IN_TEXT = re.compile(
    r"""\\(?:text(?!style)[a-z]*|emph|[mf]box|[lr]lap|under(?:line|bar)|[hv]?phantom|smash|[a-z]*space|q?quad|enskip|rule
    |raisebox|f?color(?:box)?|l?dots|[SP]|d?dag|pounds|checkmark|rm|bf|it|sf|tt|tiny|(?:script|footnote|normal)size|small
    |[lL]arge|LARGE|[hH]uge|kern|hskip|(?:no|allow)break|ensuremath|[^A-Za-z|])""",
    re.VERBOSE,
)
_DELIMITER = re.compile(
    r"[.()\[\]|/<>]|\\(?:[{}|]|[lr](?:angle|ceil|floor|[vV]ert|brace|brack|group|moustache)|[vV]ert|backslash"
    r"|(?:[uU]p(?:down)?|[dD]own)arrow|[ul][lr]corner)"
)
_BARE_SCRIPT = re.compile(
    r"""\\(?:(?:var)?(?:[gG]amma|[dD]elta|[tT]heta|[lL]ambda|[xXpP]i|[sS]igma|[pP][hs]i|[oO]mega|epsilon|rho)|alpha
    |[bz]?eta|kappa|[mn]u|tau|chi|ell|top|perp|prime|infty|ast|star|circ|dagger|math(?:bb|bf|cal|it|rm|sf)|text|frac)""",
    re.VERBOSE,
)
_LENGTH = r"\s*[-+]?\s*(?:[0-9]{1,3}(?:\.[0-9]*)?|\.[0-9]+)\s*"
_UNITS = "(?:pt|em|ex|mm|cm|in|bp|pc)"
_WORDS = {"D": _DELIMITER, "L": re.compile(_LENGTH + _UNITS), "W": re.compile(rf"[\w.|: ]*|{_DELIMITER.pattern}")}
_SKIPS = {r"\kern": _UNITS, r"\hskip": _UNITS, r"\mkern": "mu", r"\mskip": "mu"}
_OPERATOR = re.compile(
    r"\\(?:sum|(?:co)?prod|[a-z]*int|big(?!circ|star|tri)[a-z]{3,}|mathop|operatorname|(?:over|under)brace|[a-z]*lim[a-z]*"
    r"|max|min|sup|inf|arg|det|gcd|Pr|log|ln|exp)"
)
_INFIXES = {r"\over", r"\choose", r"\atop", r"\brace", r"\brack"}
_COLUMNS = {"cases": 2, "dcases": 2, "rcases": 2, "split": 2, "gathered": 1, "gather": 1, "equation": 1}
_SCRIPTS = {"^", "_", "'"}
_CLOSERS = ("}", "$", r"\right", "&", "\\\\", "")
_OUT_OF_PLACE = {r"\limits", r"\nolimits", r"\hline"}
_ACCENTS = {rf"\{sign}" for sign in "'\"`^~=."}
_BOLD = {r"\bm", r"\boldsymbol"}
# These leave no group behind them, so a script after one would meet a script within it.
_TRANSPARENT = {*_BOLD, r"\ensuremath"}
_SIMPLY_BOLD = re.compile(rf"[^\\].*|{_BARE_SCRIPT.pattern}|\\(?:hat|tilde|bar|nabla|cdot|times)", re.VERBOSE | re.S)
_DIAGRAM_ARROW = re.compile(r"@(?:([<>VA])(?:[^@]*?\1){2}|[=|.])")
_DEEPEST = 60


class _Slip(Exception):
    pass


def well_formed(tex: str) -> str | None:
    reader = _Reader(Stream(TOKEN.findall(tex)))
    try:
        return written(reader.rows("", columns=1))
    except _Slip:
        return None


@dataclass
class _Reader:
    """Each method takes one construct from the stream, and gives its tokens."""

    stream: Stream
    depth: int = 0
    fences: int = 0  # the \left that are open in this group

    def rows(self, closer: str, columns: int) -> list[str]:
        done, column = self._maths(), 1
        while (token := self.stream.pop()) != closer:
            column = column + 1 if token == "&" else 1
            if token not in ("&", "\\\\") or column > columns:
                raise _Slip
            done += [token, *(self._row_start() if token != "&" else ()), *self._maths()]
        return [*done, closer] if closer else done

    def _row_start(self) -> list[str]:
        if self.stream.peek() != "[":
            return self._lines()
        is_gap = re.match(rf"\s*\[{_LENGTH}{_UNITS}\s*\]", self._ahead())
        return self._argument("O") + self._lines() if is_gap else ["{", "}"]

    def _lines(self) -> list[str]:
        lines = []
        while self.stream.take(r"\hline"):
            lines += [" ", r"\hline"]
        return lines

    def _maths(self) -> list[str]:
        done: list[str] = []
        base, scripts, has_infix = "", "", False
        while self.stream and not _closes(self.stream.stack[-1]):
            token = self.stream.pop()
            if token in _SCRIPTS:
                if ("_" if token == "_" else "^") in scripts or (token != "_" and scripts.endswith("'_")):
                    raise _Slip
                scripts += token
                if token == "'" and self.stream.peek() in ("'", "^"):
                    self.stream.skip_space()
                done += [token, *(self._script() if token != "'" else ())]
            elif token.isspace() or (token in (r"\limits", r"\nolimits") and _OPERATOR.fullmatch(base)):
                done.append(token)
            elif has_infix and token in _INFIXES:
                raise _Slip
            else:
                base, scripts, has_infix = token, "", has_infix or token in _INFIXES
                done += self._atom(token, "M")
        return done

    def _text(self) -> list[str]:
        done: list[str] = []
        while self.stream and self.stream.stack[-1] != "}":
            token = self.stream.pop()
            if token in ("^", "_", "&") or (token[0] == "\\" and not _IN_TEXT.fullmatch(token)):
                raise _Slip
            done += [token, *self._closed(self._maths(), "$")] if token == "$" else self._atom(token, "T")
        return done

    def _atom(self, token: str, mode: str) -> list[str]:
        self.depth += 1
        if self.depth > _DEEPEST or token in _OUT_OF_PLACE or (token == r"\middle" and not self.fences):
            raise _Slip
        done = [token, *self._rest_of(token, mode)]
        self.depth -= 1
        if token in _TRANSPARENT and self.stream.peek() in _SCRIPTS and _SCRIPTS.intersection(done):
            return ["{", *done, "}"]
        return [r"\text", "{", *done, "}"] if token in _ACCENTS and mode == "M" else done

    def _rest_of(self, token: str, mode: str) -> list[str]:
        if token == "{":
            fences, self.fences = self.fences, 0
            inside = self._maths() if mode == "M" else self._text()
            self.fences = fences
            return self._closed(inside, "}")
        if token[0] != "\\":
            return []
        if token in _BOLD:
            return _fit_for_bm(self._argument("M"))
        if token in _ACCENTS:
            return self._argument("T")
        if token == r"\left":
            self.fences += 1
            inside = self._argument("D") + self._closed(self._maths(), r"\right")
            self.fences -= 1
            return inside + self._argument("D")
        if token == r"\substack":
            return self._closed([], "{") + self.rows("}", columns=1)
        if token.startswith(r"\begin{"):
            return self._environment(token.removeprefix(r"\begin"))
        if token in _SKIPS and not re.match(_LENGTH + _SKIPS[token], self._ahead()):
            raise _Slip
        kinds = next((kinds for kinds, names in _TAKES.items() if names.fullmatch(token)), "")
        return [each for kind in kinds.replace("S", mode) for each in self._argument(kind)]

    def _environment(self, braced: str) -> list[str]:
        name = braced.strip("{*}")
        head = self._argument("O") + self._argument("W") if name.endswith(("array", "at")) else []
        columns = _COLUMNS.get(name, 40)
        if re.fullmatch(WHOLE_DISPLAYS, name) and self.depth > 1:
            raise _Slip
        if name.endswith("at"):
            if not (pairs := re.search(r"\{\s*([1-9][0-9]?)\s*\}", "".join(head))):
                raise _Slip
            columns = 2 * int(pairs[1])
        if name.endswith("array"):
            if not re.fullmatch(r"(?:\[[tbc]\])?\s*\{[lcr|:\s]+\}", layout := "".join(head)):
                raise _Slip
            head, columns = [token.replace(":", "|") for token in head], len(re.findall("[lcr]", layout.split("{")[1]))
        inside = self._lines() + self.rows(rf"\end{braced}", columns)
        if name == "CD" and "@" in _DIAGRAM_ARROW.sub("", "".join(inside)):
            raise _Slip
        return head + inside

    def _script(self) -> list[str]:
        first = self.stream.peek()
        if first.startswith("\\") and not _closes(first):
            script = self._atom(self.stream.word(), "M")
            return script if _BARE_SCRIPT.fullmatch(first) else ["{", *script, "}"]
        return self._argument("M")

    def _argument(self, kind: str) -> list[str]:
        if kind == "*":
            return ["*"] if self.stream.take("*") else []
        if kind == "O":
            if "[" in ((option := self.stream.option()) or ()):
                raise _Slip
            return [] if option is None else ["[", *_Reader(Stream(option), self.depth).rows("", columns=1), "]"]
        space = [self.stream.pop()] if self.stream and self.stream.stack[-1].isspace() else []
        if _closes(token := self.stream.pop()) or token in ("^", "_"):
            raise _Slip
        if kind in _WORDS:
            word = self.stream.until("}") if token == "{" else [token]
            if not _WORDS[kind].fullmatch("".join(word).strip()):
                raise _Slip
            return space + (word if kind == "D" else ["{", *word, "}"])
        if kind == "T" and token[0] == "\\" and not _IN_TEXT.fullmatch(token):
            raise _Slip
        atom = self._atom(token, kind)
        # To pdfTeX, a letter beyond ASCII is several, and so are most commands.
        is_one = not atom[1:] and token.isascii() and (token[0] != "\\" or _BARE_SCRIPT.fullmatch(token))
        return space + (atom if token == "{" or is_one else ["{", *atom, "}"])

    def _closed(self, tokens: list[str], closer: str) -> list[str]:
        if not self.stream.take(closer):
            raise _Slip
        return [*tokens, closer]

    def _ahead(self) -> str:
        return "".join(reversed(self.stream.stack[-30:]))


def _fit_for_bm(argument: list[str]) -> list[str]:
    r"""bm takes its argument apart, and stops or never ends at the likes of `\rm`. It leaves an inner group whole."""
    if all(map(_SIMPLY_BOLD.fullmatch, argument)):
        return argument
    inside = Stream(Stream(argument).argument())
    if inside.take("{"):
        inside.until("}")
        if not inside:
            return argument
    return ["{", *argument, "}"]


def _closes(token: str) -> bool:
    return token in _CLOSERS or token.startswith(r"\end{")
