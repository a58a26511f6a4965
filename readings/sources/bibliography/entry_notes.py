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
    |l\d{8,12}|\d{4}-\d\d-\d\d)""",
    re.I | re.X,
)
# Zotero keeps these in its field Extra, which it exports as a note, for items that have no field for them.
BY_ZOTERO = re.compile(r"(?:Publisher|Place|Conference Name|event-place): [A-Z].*")
OF_THE_PUBLICATION = re.compile(
    r"\[.*\]\.?$|(?:in press|to appear|forthcoming|in preparation|under review|submitted|preprint|withdrawn|erratum"
    r"|unpublished|manuscript|accepted (?:at|by|for|in|to)|presented|published|reprinted|translated|supplied|available"
    r"|retrieved|(?:last )?(?:accessed|visited)|version|\w+ package version|online|https?:|\\url)",
    re.I,
)


def names_itself(note: str) -> list[str]:
    """The lines of a note that identify the entry itself. A reader's "see also arXiv:…" names another paper."""
    return [
        line
        for line in map(str.strip, note.splitlines())
        if re.match(r"(?i)\W*(?:arxiv|doi\b|_eprint|preprint|available|https?:)", line)
    ]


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
    return all(map(is_by_a_tool, lines)) or bool(OF_THE_PUBLICATION.match(" ".join(lines)))
