"""What sets one run of a method apart from another, as far as a table says."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from notes.evidence.tables.captions import first_sentence
from notes.evidence.tables.measure_words import NO_DATA
from notes.evidence.tables.numbers import SCALES, Number

SETTINGS = {
    "ensemble": r"ensembles?|ens\.",
    "extra data": r"(?:extra|additional|external|more|private|unlabell?ed) (?:\w+ )?data|JFT|(?:ImageNet|IN)-?2[12]k",
    "pre-trained": r"pre-?trained (?:on|with)|with pre-?training",
    "distilled": r"distill\w*",
    "multi-scale": r"multi-?scale|test-time augmentation|TTA",
    "linear probe": r"linear (?:prob\w+|evaluation|protocol)",
    "no augmentation": r"(?:without|w/o|no) (?:data )?aug\w*",
    "": r"(?:\d+|zero|one|few|ten|multi)-(?:shot|crop|way|bit)|(?:semi-|self-|un|weakly[- ])supervised|"
    r"[\d.,]+[%k]? (?:of (?:the )?)?(?:labels|labell?ed|training (?:data|examples)|epochs|noise)|[×x][2348]",
}
SETTING_WORDS = {name: re.compile(rf"(?<!\w)(?:{words})(?!\w)", re.IGNORECASE) for name, words in SETTINGS.items()}
DENIED = re.compile(r"\b(?:no|not|without|w/o|non|exclud\w+)[ -](?:\w+ )?$", re.IGNORECASE)
# Columns that tell where a method is from, not how it was run.
PROVENANCE = re.compile(r"year|venue|ref|publi|source|type|categor|conf|author|rank$|cit", re.IGNORECASE)
ABLATION = re.compile(r"ablat|variations?\b|sensitivity|effects? of|impact of|hyper-?param", re.IGNORECASE)
PARAMETERS = re.compile(r"param|\bsize\b", re.IGNORECASE)


def in_words(words: str) -> set[str]:
    return set(_settings(words))


def of_table(caption: str, rows: Iterable[str]) -> set[str]:
    """What the caption says of all rows. Not so if some `rows`, with their headings, say one of these of themselves."""
    general = in_words(first_sentence(caption))
    return set() if any(general & in_words(row) for row in rows) else general


def of_section(section: str) -> set[str]:
    """A heading may state a setting, or name the model that the methods under it are applied to."""
    return in_words(section) or ({section} if NO_DATA.search(section) and re.search(r"\d", section) else set())


def size_of(name: str, parameters: Number | None, heading: str) -> Decimal | None:
    """How many parameters, by the table's column or by a name such as "Gate-7B"."""
    if parameters:
        scale = re.search(r"[(\[](?:in )?([kKMBG]|million|billion)s?[)\]]", heading)
        return parameters.value.scaleb(SCALES[scale[1]] if scale and parameters.value < 10_000 else 0)
    named = re.search(r"(?<![\w.])(\d{1,4}(?:\.\d{1,3})?)([MBb])\b", name)
    return Decimal(named[1]).scaleb(SCALES[named[2]]) if named else None


def _settings(words: str) -> Iterator[str]:
    for name, pattern in SETTING_WORDS.items():
        for match in pattern.finditer(words):
            if not DENIED.search(words, 0, match.start()):
                yield name or match[0].lower().replace("zero", "0").replace("one-", "1-")
