"""Which metric, data set and split a column has: only what its header, the caption or a row's heading says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from notes.evidence.tables import captions
from notes.evidence.tables.meaning import names_a_metric
from notes.evidence.tables.measure_words import LANGUAGE_PAIR, NO_DATA, SPLIT, is_name
from notes.evidence.tables.model import LEVELS

PERCENT = re.compile(r" ?[(\[]%[)\]]|[ ,/]*%(?=\)|$)")
SAYS_NOTHING = re.compile(r"results?|metrics?|performance|data ?sets?|benchmarks?|column \d+|", re.IGNORECASE)
SUITE = re.compile(r"bench(?:marks?)?\b|GLUE|suite|tasks", re.IGNORECASE)
ONLY_TOP = re.compile(r"top[- ]?\d", re.IGNORECASE)


@dataclass(frozen=True)
class Measure:
    """What is not said is empty. `dataset` includes the part of it that is meant, as in "COCO Image Retrieval"."""

    metric: str = ""
    dataset: str = ""
    split: str = ""

    @property
    def data(self) -> str:
        """As a grid's column has it: "SQuAD 1.1 dev"."""
        return f"{self.dataset} {self.split}".strip()


def metric_and_dataset(name: str) -> tuple[str, str]:
    """`BLEU / EN-DE`, `EN-DE / BLEU` and `EN-DE (BLEU)` all measure BLEU on EN-DE."""
    measure = in_header(name)
    return (measure.metric, measure.data) if measure.metric else (name, "")


@lru_cache(maxsize=4096)
def in_header(name: str) -> Measure:
    name, split = without_split(PERCENT.sub("", name))
    parts = [part for level in name.split(LEVELS) for part in _parts(level) if not SAYS_NOTHING.fullmatch(part)]
    metric = next((part for part in reversed(parts) if names_a_metric(part)), "")
    rest = [part for part in parts if part != metric]
    if top := next(filter(ONLY_TOP.fullmatch, rest), None):
        return Measure(f"{top} {metric}".strip(), " ".join(part for part in rest if part != top), split)
    return Measure(metric, " ".join(rest), split)


def without_split(words: str) -> tuple[str, str]:
    """The words that are left, and the split. Of several, as in "trainval / test-dev", the last is the one measured."""
    if not (found := list(SPLIT.finditer(words))):
        return words, ""
    left = f"{words[: found[-1].start()].rstrip('-_')} {words[found[-1].end() :].lstrip('-_')}"
    return re.sub(r"\([ ,]*\)", "", left), found[-1][1].lower()


def measures(names: Sequence[str], caption: str = "", methods: Sequence[str] = ()) -> list[Measure]:
    """For the columns of one table that hold scores. `methods` are the names of its rows."""
    caption = captions.in_usual_case(caption)
    stated = [_beside_metrics(name, names) for name in names]
    metric = "" if any(ONLY_TOP.sub("", each.metric) for each in stated) else captions.metric_in(caption)
    dataset = captions.dataset_in(caption, methods)
    # A column "train" may be a class of objects.
    split = "" if any(each.split not in ("", "train") for each in stated) else captions.split_in(caption)
    said = Measure(metric, dataset, split)
    return [each if NO_DATA.match(each.dataset) else _completed(each, said, caption) for each in stated]


def in_section(section: str, caption: str) -> Measure | None:
    """The data set that a heading over some rows names. It may as well name a model, so the paper must say which."""
    name, split = without_split(section)
    name, called_so = re.subn(r"^(?:results )?on |:? ?\bdata ?set\b:? ?", "", name, flags=re.IGNORECASE)
    several = re.search(r"\b(?:data ?sets|benchmarks)\b", captions.first_sentence(caption))
    if name.strip() and not NO_DATA.search(name) and (called_so or ((split or several) and names_data(name))):
        return Measure("", " ".join(name.split()), split)
    return None


def names_data(words: str) -> bool:
    """By its spelling, it is the name of a data set, and not of a task or of a part of one."""
    return any(map(is_name, LANGUAGE_PAIR.sub("", words).split())) and not NO_DATA.search(words)


def _parts(level: str) -> list[str]:
    level = " ".join(level.split()).strip(" /,")
    if not names_a_metric(level):
        return [level]
    if pair := re.fullmatch(r"(.+?) ?\(\s*([^()]+?)\s*\)", level):
        if names_a_metric(pair[2]) or ONLY_TOP.fullmatch(pair[2]) or _is_data(pair[2]):
            return [*_parts(pair[1]), pair[2]]
        return [level]
    if (pair := re.fullmatch(r"(.+) on ([A-Z].*)", level)) and names_a_metric(pair[1]):
        return [pair[1], pair[2]]
    words = level.split()
    for cut in range(len(words) - 1, 0, -1):
        if _is_data(" ".join(words[:cut])) and not ONLY_TOP.fullmatch(words[cut - 1]):
            return [" ".join(words[:cut]), " ".join(words[cut:])]
    return [level]


def _is_data(words: str) -> bool:
    is_plain = any(word.islower() and not is_name(word) for word in LANGUAGE_PAIR.sub("", words).split())
    return bool(names_data(words) or LANGUAGE_PAIR.search(words)) and not (is_plain or names_a_metric(words))


def _beside_metrics(name: str, names: Sequence[str]) -> Measure:
    """A metric that is not widely known is one if it stands among those that are, as NIST does by BLEU and METEOR."""
    measure = in_header(name)
    above, _, last = name.rpartition(LEVELS)
    beside = [each.rpartition(LEVELS)[2] for each in names if each.rpartition(LEVELS)[0] == above]
    known = [found for found in map(in_header, beside) if found.metric and not found.dataset]
    if not measure.metric and len(known) >= 2 and len(known) * 3 >= len(beside):
        return replace(in_header(above), metric=last)
    return measure


def _completed(header: Measure, said: Measure, caption: str) -> Measure:
    metric, dataset = header.metric or said.metric, header.dataset
    if said.metric and ONLY_TOP.fullmatch(metric):
        metric = f"{metric} {ONLY_TOP.sub('', said.metric).strip()}"
    if said.dataset and f"({dataset})" in caption:
        dataset = ""  # It is the caption's short name for it.
    # "MNLI" needs no "GLUE" before it, but "EN-DE" and "Image Retrieval" could be of any data set.
    stands_alone = names_data(dataset) and (header.metric or SUITE.search(captions.first_sentence(caption)))
    if not stands_alone and said.dataset.casefold() not in dataset.casefold():
        whole = LANGUAGE_PAIR.sub("", said.dataset) if LANGUAGE_PAIR.search(dataset) else said.dataset
        dataset = " ".join(f"{whole} {dataset}".split())
    return Measure(metric, dataset, header.split or said.split)
