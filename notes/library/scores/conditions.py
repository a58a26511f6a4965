"""What sets one run of a method apart from another, as far as a table says."""

import re
from collections.abc import Iterator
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
PARAMETERS = re.compile(r"param|\bsize\b", re.IGNORECASE)


def in_words(words: str) -> set[str]:
    return set(_settings(words))


def of_row(name: str, section: str, caption: str) -> set[str]:
    """Beyond what its name says. A caption that lists several settings leaves it to the rows to say which is theirs."""
    said, general = in_words(section), in_words(first_sentence(caption))
    if NO_DATA.search(section) and re.search(r"\d", section):
        said.add(section)  # It names the model that the methods under it are applied to.
    if len(general) == 1 or not (said or in_words(name)):
        said |= general
    return said - in_words(name)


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
