"""What is read from a source, and the limits on it."""

from dataclasses import dataclass

MAX_BYTES = 200 * 2**20  # packed or unpacked
MAX_TEX_BYTES = 20 * 2**20
MAX_MEMBERS = 50_000
MAX_EXPANSIONS = 10_000  # in one formula


class UnreadableSource(Exception):
    """The file cannot be read as a source. The message is a sentence for the reader that says why."""


@dataclass(frozen=True)
class Written:
    """A piece of maths, which stands from `start` to `end` of the document's body, delimiters included.

    `source` is what stands between the delimiters. `expanded` is that without the authors' macros as they were at that
    place, and None if they have no end. `environment` is empty for `$…$`, `$$…$$` and their like.
    """

    start: int
    end: int
    source: str
    expanded: str | None
    displayed: bool
    environment: str = ""
