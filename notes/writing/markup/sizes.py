"""A picture's width, which is written as in Obsidian: `![Figure 2|320](…)` is 320 CSS pixels wide."""

import re

# In a table the bar is escaped. A height, as in "320x200", follows from the width.
_SIZE = re.compile(r"\\?\| *([1-9][0-9]{0,3})(?:x[0-9]{1,4})? *$")


def split_width(words: str) -> tuple[str, int | None]:
    """A picture's description, and its width if that was given."""
    size = _SIZE.search(words)
    return (words[: size.start()].rstrip(), int(size[1])) if size else (words, None)
