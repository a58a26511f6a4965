"""An entry's notes hold a reader's words, what a database wrote there, and facts about the publication."""

import re
from collections.abc import Iterable

# Each label goes with the shape of its value, since readers also begin sentences with "Accepted:" or "Number:".
BY_A_DATABASE = re.compile(
    r"""(?:arxiv(?:\ preprint)?:?\ ?(?:arxiv:)?\ ?\S*\d\S*(?:\ \[[\w.,\ -]+\])?\.?|arxiv\ preprint
    |(?:_eprint|doi|pmid|pmcid|oclc|issn|isbn|zscc|citation\ key|page\ version\ id|number)\ ?:\ ?\S*\d\S*
    |citation\ key:\ ?\S+ |tex\.\w+\ ?:.*
    |accepted:\ \d{4}-\d\d-\d\dT\S+
    |(?:export\ date|isi\ document\ delivery\ no\.|correspondence\ address|funding\ (?:details|text\ \d+)):.*
    |(?:total\ )?(?:times\ cited|cited\ by|cited\ references?\ count)[^:\d]{0,40}:?\ ?\d+(?:[;,].*)?
    |conference\ name:.*conference\ (?:date|code):.*|(?:references|coden):\ (?-i:[A-Z]{5}|.*\(\d{4}\).*;.*)
    |l\d{8,12}|\d{4}-\d\d-\d\d)""",
    re.I | re.X,
)
# Zotero keeps these in its field Extra, which it exports as a note, for items that have no field for them.
BY_ZOTERO = re.compile(r"(?:Publisher|Place|Conference Name|event-place): [A-Z].*")
# A field is the whole library's, so only set phrases count, with names and numbers after them.
NAMES_AND_NUMBERS = (
    r"(?:[,.:]?\s+(?:(?-i:[A-Z\d(\[])\S*+|https?:\S++|and|as|at|by|for|from|in|of|on|the|to|publication|pp?))*"
)
OF_THE_PUBLICATION = re.compile(
    rf"""\[(?-i:[A-Z,]).*\d.*\]\.?|https?:\S+
    |(?:in\ press|to\ appear|forthcoming|in\ preparation|under\ review|submitted|preprint|withdrawn|retracted|erratum
    |unpublished(?:\ manuscript)?|manuscript|accepted|presented|published(?:\ online)?|reprinted|translated|retrieved
    |available(?:\ online)?|\[?(?:online;\ )?(?:last\ )?(?:accessed|visited)|(?:\w+\ package\ )?version)
    {NAMES_AND_NUMBERS}\.?""",
    re.I | re.X,
)
ONLY_AN_IDENTIFIER = re.compile(
    r"(?:\W*(?:arxiv|doi|_?e-?print|preprint|available|online|at|from|url)\b)*\W*\S*\d\S*(?: \[[\w.,\s-]+\])?\W*", re.I
)


def names_itself(note: str) -> list[str]:
    """The lines of a note that identify the entry itself. In a reader's sentence, an ID names another paper."""
    lines = (" ".join(line.split()) for line in note.splitlines())
    return [line for line in lines if len(line) < 300 and ONLY_AN_IDENTIFIER.fullmatch(line)]


def sort_notes(own: Iterable[str], shared_with_tools: Iterable[str]) -> tuple[str, list[str]]:
    """The reader's words, and the lines that were not theirs. No database writes into the fields of `own`."""
    notes, others = [note.strip() for note in own], []
    for note in shared_with_tools:
        lines = note.splitlines()
        others += [line.strip() for line in lines if is_by_a_tool(line)]
        notes.append("\n".join(line for line in lines if not is_by_a_tool(line)).strip())
    return "\n\n".join(dict.fromkeys(filter(None, notes))), others


def is_by_a_tool(line: str) -> bool:
    line = " ".join(line.split())
    return bool(BY_A_DATABASE.fullmatch(line) or BY_ZOTERO.fullmatch(line))


def is_of_the_publication(note: str) -> bool:
    """BibTeX prints its `note` in the reference list, and yet people keep thoughts there."""
    lines = [line.strip() for line in note.splitlines() if line.strip()]
    return all(map(is_by_a_tool, lines)) or (len(note) < 500 and bool(OF_THE_PUBLICATION.fullmatch(" ".join(lines))))
