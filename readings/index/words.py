"""Text into searchable words, the same for every database: neither engine's own tokeniser copes with papers."""

import re

from readings.sources.folding import fold_for_search

LONGEST_WORD = 64
# PostgreSQL refuses a document whose distinct words take a megabyte.
VOCABULARY_BYTES = 800_000
# Stands between stretches of words that no phrase may span. No query can contain it.
GAP = "."
# How many words on each side of a line-end hyphen can still be part of a phrase with the mended word.
MENDED_CONTEXT = 4

# Scripts written without spaces. Each character is a word, and a run of them is searched as a phrase.
UNSPACED = "\u0e00-\u0eff\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
# Indic vowel signs belong to their word, though they are no letters to `\w`.
LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"
# "C++" is the words "c" and "++", so that "PointNet" finds "PointNet++" and "C++" does not find "C".
_WORD = re.compile(rf"{LETTER}+(?:(?<=\d)\.\d+)*|[{UNSPACED}]|(?<=[a-z])(?:\+\+|[+#](?!\w))")
# PDFium reports a hyphen at the end of a line as U+0002 or U+FFFE.
LINE_END_HYPHEN = re.compile(
    r"(?:[-\u2010\xad](?<=[^\W\d_].)[ \t]*\r?\n[ \t]*|[\x02\ufffe](?<=[^\W\d_].)\s*)(?=[^\W\d_])"
)


def words(text: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in _WORD.findall(fold_for_search(text))]


def terms(text: str) -> str:
    """The words of a text as they are stored: a space on both sides of each, so that a substring test finds phrases.

    A hyphen at the end of a line may split a word ("atten-tion") or join two ("zero-shot"), so both readings are kept.
    """
    found: list[str] = []
    breaks: list[int] = []
    for stretch in LINE_END_HYPHEN.split(text):
        breaks.append(len(found))
        found += words(stretch)
    mended: list[str] = []
    for at in breaks:
        if 0 < at < len(found):
            before, after = found[max(0, at - 1 - MENDED_CONTEXT) : at - 1], found[at + 1 : at + 1 + MENDED_CONTEXT]
            mended += [GAP, *before, (found[at - 1] + found[at])[:LONGEST_WORD], *after]
    return f" {' '.join(_within_vocabulary(found + mended))} "


def _within_vocabulary(found: list[str]) -> list[str]:
    kept: set[str] = set()
    size = 0
    for word in dict.fromkeys(found):
        size += len(word.encode())
        if size > VOCABULARY_BYTES:
            return [word if word in kept else GAP for word in found]
        kept.add(word)
    return found
