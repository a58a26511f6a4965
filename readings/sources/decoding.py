"""The one place where a file's bytes become text."""

import logging
import re
from dataclasses import dataclass

from readings.sources.errors import FinalError

# Its one warning says less than our remark.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Decoded:
    """`text` ends its lines with "\\n". `remark` is a sentence for the reader, unless the file was Unicode."""

    text: str
    remark: str


def decode(data: bytes) -> Decoded:
    from bs4.dammit import UnicodeDammit  # with lxml, which a server that only shows pages need not load

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = read.unicode_markup or "", read.original_encoding or "utf-8"
    if "\0" in text:
        raise FinalError("This file is not text.")
    remark = f"This file is not UTF-8, so it was read as {encoding.title()}. Check its accented letters."
    return Decoded(re.sub(r"\r+\n|\r", "\n", text.replace("\ufeff", "")), "" if encoding.startswith("utf") else remark)
