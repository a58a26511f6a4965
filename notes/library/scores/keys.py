"""When two columns measure the same thing, and when they only may. Readers' answers are stored under these keys."""

import re
from typing import NamedTuple

from notes.evidence.tables.measure_words import LANGUAGE_PAIR, LANGUAGES, split_name
from notes.evidence.tables.measures import without_split
from readings.sources.folding import fold

LONGEST_PART = 80
LONGEST_KEY = 200
SPELT_OUT = {
    r"\bacc\b|accuracies": "accuracy",
    r"word error rates?": "wer",
    r"\berr(?:ors?)?\b(?: rates?)?": "error",
    r"\bppl\b": "perplexity",
    r"exact match": "em",
    r"\br(?= ?@)": "recall",
    r"auroc|roc.auc": "auc",
    r"(?<=\w)[ -]scores?\b": "",
}
# A part of some data set, or a setting, but of which data set the column does not say.
VAGUE = re.compile(
    r"(?:\b(?:all|avg|average|mean|overall|total|in|out|of|domain|no|unk|seen|unseen|clean|easy|hard|lm|[a-z]\d?|\d+[kmb]?)\b|\W)*"
)
COLLECTIONS = re.compile(r"^(?:ms|pascal|superglue|glue)(?=[a-z]{3})")


class MeasureKey(NamedTuple):
    """A column that names no data set has `#` and its own ID for one, so that it joins no other."""

    metric: str
    dataset: str
    languages: str
    split: str

    @classmethod
    def of(cls, metric: str, data: str, column_id: str = "") -> "MeasureKey":
        data, split = without_split(data)
        pair = LANGUAGE_PAIR.search(data)
        languages = "-".join(LANGUAGES.get(side.lower(), side.lower()) for side in pair.groups()) if pair else ""
        data = re.sub(r"(wmt|iwslt|voc|newstest)\W*20(?=\d\d)", r"\1", fold(LANGUAGE_PAIR.sub("", data, count=1)))
        dataset = f"#{column_id}" if not pair and VAGUE.fullmatch(data) else compact(data)
        metric = fold(metric)
        for short, whole in SPELT_OUT.items():
            metric = re.sub(short, whole, metric)
        return cls(compact(metric), dataset, languages, split_name(split))

    @classmethod
    def read(cls, stored: str) -> "MeasureKey":
        return cls(*[*stored.split("|"), "", "", ""][:4])

    def __str__(self) -> str:
        return "|".join(self)

    @property
    def names_data(self) -> bool:
        return not self.dataset.startswith("#")

    @property
    def plain_metric(self) -> str:
        return re.sub(r"^top1(?=[a-z])|(?<=bleu)4$", "", re.sub(r"^top\d$", r"\g<0>accuracy", self.metric))

    @property
    def kin(self) -> str:
        """Shared by all that name their data and may be the same. Those that name none have only their metric."""
        stem = self.languages or COLLECTIONS.sub("", self.dataset)[:3]
        return f"{self.plain_metric}|{stem if self.names_data else ''}"

    def may_be(self, other: "MeasureKey") -> bool:
        """Nothing that the two say sets them apart."""
        if self.plain_metric != other.plain_metric or (self.split and other.split and self.split != other.split):
            return False
        if not (self.names_data and other.names_data):
            return True
        if self.languages != other.languages:
            return False
        short, long = sorted((COLLECTIONS.sub("", key.dataset) for key in (self, other)), key=len)
        if self.languages:
            # WMT14 is tested on newstest2014.
            short, long = (re.sub("newstest|ntst", "wmt", name) for name in (short, long))
            return long.startswith(short)
        version = r"[a-z]?" if short[-1:].isdigit() else r"v?[\d.]+k?|[a-z]?"
        return long.startswith(short) and bool(re.fullmatch(version, long[len(short) :]))


def compact(name: str) -> str:
    """Without case, spaces and punctuation, but "2.5-7" is not "25.7", and "A+" is not "A"."""
    name = re.sub(r"(?<=\d)[^\w+]+(?=\d)", "\0", fold(name).replace("\0", ""))
    return re.sub(r"[^\w+\0]|_", "", name).replace("\0", ".")[:LONGEST_PART]
