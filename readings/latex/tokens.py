"""TeX as a stream of tokens, from which arguments are taken as TeX would take them."""

import re
from collections.abc import Iterable

# Letters come in runs, since most of a paper is prose. `Stream.argument` parts a run where one letter is meant.
TOKEN = re.compile(r"\\[A-Za-z@]+|\\.|#[1-9#]|\s+|[A-Za-z]+|.", re.DOTALL)
COMMENT = re.compile(r"(\\(?:url|href)\{[^{}\n]{0,500}\}|\\[\\%])|%[^\n]*(?:\n[ \t]*(?![ \t\n]))?")
MAX_OPTION_TOKENS = 2000  # a "[" that stays open for longer is a bracket, not an option


def tokens_of(tex: str) -> list[str]:
    return TOKEN.findall(tex)


def without_comments(tex: str) -> str:
    def kept(found: re.Match[str]) -> str:
        return found[1] or " " * tex[found.start() - 1 : found.start()].isalpha()  # the space ends a command's name

    return COMMENT.sub(kept, tex)


def is_word_command(token: str) -> bool:
    return token[0] == "\\" and token[-1].isalpha()


def written(tokens: Iterable[str]) -> str:
    """The tokens as TeX, with a space where a command's name would run into a letter."""
    parts, previous = [], " "
    for token in filter(None, tokens):
        if token[0].isalpha() and is_word_command(previous):
            parts.append(" ")
        parts.append(previous := token)
    return "".join(parts)


class Stream:
    """`stack` holds what is left, last token first."""

    def __init__(self, tokens: list[str]) -> None:
        self.stack = tokens[::-1]

    def __bool__(self) -> bool:
        return bool(self.stack)

    def pop(self) -> str:
        return self.stack.pop() if self.stack else ""

    def push(self, tokens: list[str]) -> None:
        self.stack += tokens[::-1]

    def peek(self) -> str:
        """The next token that is not white space."""
        return next((token for token in reversed(self.stack) if not token.isspace()), "")

    def skip_space(self) -> None:
        while self.stack and self.stack[-1].isspace():
            self.stack.pop()

    def take(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self.skip_space()
        return bool(self.pop())

    def argument(self) -> list[str]:
        """A group without its braces, or else one token."""
        self.skip_space()
        if not self.stack or self.stack[-1] == "}":
            return []
        token = self.stack.pop()
        if token == "{":
            return self.until("}")
        if token.isalpha() and token[1:]:
            self.stack.append(token[1:])
            return [token[0]]
        return [token]

    def word(self) -> str:
        return "".join(self.argument()).strip()

    def option(self, opener: str = "[", closer: str = "]") -> list[str] | None:
        if self.peek() != opener or closer not in self.stack[-MAX_OPTION_TOKENS:]:
            return None
        self.take(opener)
        return self.until(closer, opener if opener == "(" else "")

    def until(self, closer: str, opener: str = "") -> list[str]:
        """All up to a closer outside any braces, which is dropped."""
        taken, depth = [], 0
        while self.stack:
            token = self.stack.pop()
            if token == closer and depth <= 0:
                break
            depth += (token in ("{", opener)) - (token == "}" or (bool(opener) and token == closer))
            taken.append(token)
        return taken
