"""Goes through one document as TeX would, as far as it takes to tell its prose from its maths."""

import posixpath
import re
from collections import Counter

from readings.latex.archive import TOO_MUCH_TEX, Archive
from readings.latex.conditions import Conditions
from readings.latex.macros import DEFINERS, Budget, EndlessMacro, Macro, Macros, take_definitions
from readings.latex.model import MAX_EXPANSIONS, MAX_TEX_BYTES, UnreadableSource, Written
from readings.latex.rows import DISPLAYS
from readings.latex.tokens import Stream, is_word_command, tokens_of, without_comments, written

END_OF_FILE = "\0"  # no decoded text holds it
# Code, comments and plots, whose data can be megabytes long.
UNREAD = re.compile(
    r"\\begin\{(?P<name>[Vv]erbatim\*?|lstlisting|minted|comment|filecontents\*?)\}.*?(?:\\end\{(?P=name)\}|\Z)"
    r"|\\begin\{(?P<plot>\w*axis|groupplot|pgfpicture)\}(?:[^\\]++|\\(?!(?:begin|end)\{(?P=plot)\}))*+\\end\{(?P=plot)\}"
    r"|\\(?:verb\*?|lstinline)(?P<bar>[^\sA-Za-z{\[])[^\n]{0,300}?(?P=bar)|(?P<other>\\[\\%]|%[^\n]*)",
    re.DOTALL,
)
INPUTS = {r"\input", r"\include", r"\subfile", r"\InputIfFileExists"}
IMPORTS = {r"\import", r"\subimport", r"\inputfrom", r"\subinputfrom"}
PACKAGES = {r"\usepackage": ".sty", r"\RequirePackage": ".sty", r"\documentclass": ".cls"}
CLOSERS = {r"\(": r"\)", r"\[": r"\]"}
# A macro with one of these can end a formula or one of its rows, so it is expanded even within the formula.
SHAPING = {r"\]", r"\)", r"\nonumber", r"\notag", r"\tag", r"\label", r"\eqno"}
MAX_MACRO_DEPTH = 5
MAX_FORMULA_CHARACTERS = 20_000  # a longer one has lost its end, or is a drawing
MIN_EXPANSIONS = 300  # each endless formula lowers the limit, or a paper full of them would take minutes


class Document:
    """`body` is the text after the preamble, `formulas` is the maths in it, and `packages` names those that it uses."""

    def __init__(self, archive: Archive, top: str) -> None:
        self.archive, self.macros, self.conditions = archive, Macros(), Conditions()
        self.formulas: list[Written] = []
        self.packages: set[str] = set()
        self._top, self._open_files, self._read = top, list[str](), Counter[str]()
        self._stream, self._parts, self._length = Stream([]), list[str](), 0
        self._expanded: dict[str, str | None] = {}
        self._low_water, self._budget, self._limit = 0, Budget(), MAX_EXPANSIONS
        self._input(top)
        while self._stream:
            self._prose(self._stream.pop())
        self.body = "".join(self._parts)

    def _prose(self, token: str) -> None:
        if token == "$":
            displayed = self._stream.stack[-1:] == ["$"] and bool(self._stream.pop())
            self._formula("$" * (1 + displayed), "$", displayed=displayed)
        elif token[0] not in "\\\0":
            self._write(token)
        elif self._obey(token):
            pass
        elif macro := self.macros.called(token, self._stream):
            self._expand(token, macro)
        else:
            self._command(token)

    def _command(self, token: str) -> None:
        if token in CLOSERS:
            self._formula(token, CLOSERS[token], displayed=token == r"\[")
        elif token == r"\ensuremath":
            self._keep("$", written(self._stream.argument()), "$", displayed=False)
        elif token in (r"\begin", r"\end"):
            self._environment(token, self._stream.word())
        elif token[1:] in DISPLAYS and token != r"\math":  # as in the definition of an environment
            self._formula(token, rf"\end{token[1:]}", displayed=True, environment=token[1:])
        elif token != r"\xspace":
            self._write(token)

    def _environment(self, token: str, name: str) -> None:
        if name == "document" and len(self._open_files) > 1 and self._top_has_begun():
            return  # a part that can also be typeset alone
        if name == "document" and token == r"\begin":
            self._parts, self._length, self.formulas = [], 0, []
            self._read["document"] += 1
        elif name == "document":
            self._stream.stack.clear()
        elif token == r"\begin" and name.rstrip("*") in DISPLAYS:
            self._formula(rf"\begin{{{name}}}", rf"\end{{{name}}}", displayed=name != "math", environment=name)
        else:
            self._write(f"{token}{{{name}}}")

    def _top_has_begun(self) -> bool:
        return bool(self._read["document"])

    def _obey(self, token: str) -> bool:
        """Carries out what means the same in prose and in maths. False if the token is nothing of the kind."""
        stream = self._stream
        if token == END_OF_FILE:
            del self._open_files[-1:]
        elif token in DEFINERS:
            self.macros.define(token, stream)
            self._expanded.clear()
        elif token == r"\endinput":
            stream.until(END_OF_FILE)
            stream.push([END_OF_FILE])
        elif token in INPUTS or token in IMPORTS:
            self._input_named(token)
        elif token in PACKAGES:
            stream.option()
            for name in stream.word().split(","):
                self._load_package(name.strip(), PACKAGES[token])
        else:
            return token not in self.macros.known and self.conditions.obey(token, stream)
        return True

    def _input_named(self, token: str) -> None:
        stream, name = self._stream, ""
        if token in IMPORTS:
            name = posixpath.join(stream.word(), stream.word())
        elif stream.peek() == "{":
            name = stream.word()
        else:
            stream.skip_space()
            while stream and not re.match(r"[\s\\}\0]", stream.stack[-1]):
                name += stream.pop()
        found = self.archive.find((self._without_macros(name) or "").strip('" '), self._folders())
        if found and found not in self._open_files:
            self._input(found)

    def _folders(self) -> tuple[str, ...]:
        return ("", *(posixpath.dirname(name) for name in (self._top, *self._open_files[-1:])))

    def _input(self, name: str) -> None:
        self._open_files.append(name)
        self._stream.push([*tokens_of(self._text_of(name)), END_OF_FILE])
        self._low_water = len(self._stream.stack)

    def _text_of(self, name: str) -> str:
        text = self.archive.text(name)
        self._read["characters"] += len(text) + 1
        if self._read["characters"] > MAX_TEX_BYTES:
            raise UnreadableSource(TOO_MUCH_TEX)
        return without_comments(UNREAD.sub(lambda found: found["other"] or " ", text))

    def _load_package(self, name: str, ending: str) -> None:
        """Only the definitions are taken from a package that comes with the paper."""
        if name in self.packages:
            return
        self.packages.add(name)
        if found := self.archive.find(name, self._folders(), ending):
            rest, _ = take_definitions(self._text_of(found), self.macros)
            for names in re.findall(r"\\(?:RequirePackage|usepackage)(?:\[[^\[\]]*\])?\{([^{}]*)\}", rest):
                for each in names.split(","):
                    self._load_package(each.strip(), ".sty")

    def _expand(self, token: str, macro: Macro) -> None:
        """A macro that calls itself without end is forgotten, with all that it has made."""
        stack = self._stream.stack
        if macro.is_alias:
            return self._command(macro.body[0]) if macro.body[0][0] == "\\" else self._write(macro.body[0])
        if len(stack) < self._low_water:
            self._low_water, self._budget = len(stack), Budget()
        try:
            body = self._budget.spent_on(macro.applied(self._stream))
        except EndlessMacro:
            del stack[self._low_water :]
            self.macros.known.pop(token, None)
            return None
        self._low_water = min(self._low_water, len(stack))
        return self._stream.push(body)

    def _formula(self, opener: str, closer: str, *, displayed: bool, environment: str = "") -> None:
        stream, tokens, depth = self._stream, list[str](), 0
        while stream:
            token = stream.pop()
            if token == r"\end":
                name = stream.argument()
                if f"{token}{{{''.join(name)}}}" == closer:
                    break
                stream.push(["{", *name, "}"])
            if (token == closer and (depth <= 0 or token != "$")) or (
                depth <= 0 and token.count("\n") > 1 and not environment
            ):
                break  # TeX too gives up on a formula at the end of a paragraph
            depth += (token == "{") - (token == "}")
            if token[0] not in "\\\0":
                tokens.append(token)
            elif self._obey(token):
                continue
            elif token != r"\begin" and self._shapes(token) and (macro := self.macros.called(token, stream)):
                stream.push(list(macro.body)) if macro.is_alias else self._expand(token, macro)
            else:
                tokens.append(token)
        if opener == "$$":
            stream.take("$")
        self._keep(opener, written(tokens), opener if closer == "$" else closer, displayed, environment)

    def _shapes(self, token: str, depth: int = 0) -> bool:
        if token == r"\end":
            return not depth
        if depth > MAX_MACRO_DEPTH or not (macro := self.macros.known.get(token)):
            return False
        if macro.is_alias:
            return macro.body[0] in SHAPING
        if SHAPING.intersection(macro.body) or macro.body.count(r"\begin") != macro.body.count(r"\end"):
            return True
        ends = macro.body in (("$",), ("$", "$"))
        return ends or (len(macro.body) < MAX_MACRO_DEPTH and any(self._shapes(each, depth + 1) for each in macro.body))

    def _keep(self, opener: str, source: str, closer: str, displayed: bool, environment: str = "") -> None:
        start = self._length
        self._write(opener + source + closer)
        if source.strip() and len(source) <= MAX_FORMULA_CHARACTERS:
            self.formulas.append(
                Written(start, self._length, source, self._without_macros(source), displayed, environment)
            )

    def _without_macros(self, tex: str) -> str | None:
        if tex not in self._expanded:
            try:
                self._expanded[tex] = self.macros.expand(tex, self._limit)
            except EndlessMacro:
                self._limit = max(self._limit // 2, MIN_EXPANSIONS)
                self._expanded[tex] = None
        return self._expanded[tex]

    def _write(self, text: str) -> None:
        if text[0].isalpha() and self._parts and is_word_command(self._parts[-1]):
            text = " " + text
        self._parts.append(text)
        self._length += len(text)
