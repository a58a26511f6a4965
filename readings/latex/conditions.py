r"""Skips what `\iffalse` and a paper's own switches hide. Where TeX would be needed to tell, both branches are read."""

from readings.latex.tokens import Stream

TESTS = {
    rf"\if{name}"
    for name in ("", "x", "num", "dim", "odd", "case", "cat", "defined", "csname", "hmode", "vmode", "pdf")
}


class Conditions:
    def __init__(self) -> None:
        self.switches = {r"\iffalse": False, r"\iftrue": True}
        self._open: list[bool] = []  # for each, whether its other branch is to be skipped

    def obey(self, token: str, stream: Stream) -> bool:
        """False if the token has nothing to do with conditions."""
        if token == r"\newif":
            self.switches[stream.word()] = False
        elif token in self.switches or token == r"\ifmmode" or (token == r"\if" and stream.take("0")):
            if self.switches.get(token) or self._skip(stream, until_else=True):
                self._open.append(True)
        elif token in TESTS:
            self._open.append(False)
        elif token == r"\else":
            if self._open[-1:] == [True]:
                self._skip(stream, until_else=False)
                self._open.pop()
        elif token == r"\fi":
            del self._open[-1:]
        else:
            return self._set(token, "true") or self._set(token, "false")
        return True

    def _set(self, token: str, value: str) -> bool:
        if not token.endswith(value) or (switch := rf"\if{token[1 : -len(value)]}") not in self.switches:
            return False
        self.switches[switch] = value == "true"
        return True

    def _skip(self, stream: Stream, *, until_else: bool) -> bool:
        r"""True if it stopped at an `\else`."""
        depth = 0
        while stream:
            token = stream.pop()
            if depth == 0 and (token == r"\fi" or (token == r"\else" and until_else)):
                return token == r"\else"
            depth += (token in TESTS or token in self.switches or token == r"\ifmmode") - (token == r"\fi")
        return False
