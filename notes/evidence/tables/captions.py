"""What a table's caption says that it measures. Where it names several metrics, data sets or splits, it names none."""

import re
from collections.abc import Iterator, Sequence

from notes.evidence.tables.meaning import names_a_metric
from notes.evidence.tables.measure_words import LANGUAGE_PAIR, METRIC_IN_PROSE, NO_DATA, SPLIT, is_name, split_name

SENTENCE_BREAK = re.compile(r"(?<!\bal)(?<!\bvs)(?<!\bacc)(?<!\berr)\.\s+(?=[^a-z\d])")
WORD = r"[A-Z][\w’'+]*(?:[-.][\w+]+)*|[a-z]{3,}\d+"
NAME = rf"(?:{WORD})(?: (?:{WORD}|v?\d+(?:\.\d+)?(?![\w%-])))*"
CALLED_DATA = r"(?:data ?sets?|benchmarks?|corpus|test|dev|development|validation|val)\b"
AFTER_ON = re.compile(rf"(?P<verb>\w+ )?\b(?:on|On|for|of) (?:the )?(?P<name>{NAME})")
BEFORE_DATA = re.compile(
    rf"(?P<name>{NAME}) (?={CALLED_DATA}|Dev|Test|results|accurac|error|perplexit|classification|top-)"
)
AND_ANOTHER = re.compile(
    rf"(?: [a-z]+){{0,3}}(?: ?\([^()]*\))?(?:,| and| &|, and| or| vs\.?) (?:the |on )?(?:{WORD})|/\w"
)
NOT_TESTED_ON = re.compile(r"(?:based|\w*trained|\w*training|\w*tuned|built|running|effects?|impact) ", re.IGNORECASE)
PLAIN_WORDS = re.compile(
    r"\b(?:Results?|Data ?sets?|Benchmarks?|Tasks?|Comparisons?|Performance|Main|Our|The|Sets?|With|Using|For|"
    r"And|Of|On|Different|Various|Classification|Accuracy|Error|Top-\d|Named Entity Recognition|"
    r"Images?|Text|Speech|Video|Node|Graph|Semantic|Segmentation|Synthetic|Downstream|Two|Three|Four|Five|Six|All|Both|"
    r"(?:Object )?Detection|(?:Machine )?Translation|Language Modell?ing)\b",
    re.IGNORECASE,
)
# Before a metric, these do not make it another one.
IDLE = re.compile(
    r"the|an?|of|and|in|by|for|with|its|their|our|better|best|higher|lower|report|reports|reported|shows?|compares?|"
    r"comparing|classification|recognition|prediction|modell?ing|model|final|overall|mean|average|set|test|dev|"
    r"validation|training|translation|\w+-shot|is|are|as",
    re.IGNORECASE,
)


def first_sentence(caption: str) -> str:
    return SENTENCE_BREAK.split(caption, maxsplit=1)[0]


def in_usual_case(caption: str) -> str:
    """In a caption that is all capitals, only a word's place or its digits show that it is a name."""
    if not caption.isupper():
        return caption
    names = {
        *re.findall(
            r"\b(?:ON|AND) (?:THE )?([\w’'-]+)(?=[.,]|$| \(| (?:AND|DATA|TEST|DEV|VAL|BENCH|CORPUS|\d))", caption
        )
    }

    def in_case(word: re.Match[str]) -> str:
        is_name = (word[0] in names and not SPLIT.match(word[0])) or re.search(r"\d", word[0])
        opens_sentence = word[1] is not None
        return word[0] if is_name or opens_sentence or names_a_metric(word[0]) else word[0].lower()

    return re.sub(r"((?<=\. ))?[\w’'-]+", in_case, caption)


def metric_in(caption: str) -> str:
    found = list(METRIC_IN_PROSE.finditer(caption))
    if len({match[0].lower()[:5] for match in found}) != 1 or found[0].start() > len(first_sentence(caption)):
        return ""
    metric = re.sub("ies$", "y", found[0][0]).removesuffix("s")
    before = re.search(r"(?<![\w-])([A-Za-z][a-z]+) $", caption[: found[0].start()])
    return f"{before[1]} {metric}" if before and not IDLE.fullmatch(before[1]) else metric


def split_in(caption: str) -> str:
    sentence = re.sub(r"\(except[^()]*\)", "", first_sentence(caption))
    found = {split_name(match[1]): match[1].lower() for match in SPLIT.finditer(sentence)}
    # "Training" tells of much else, such as a cost.
    found.pop("train", None)
    is_of_one_only = re.search(r"\b(?:set|split) and (?:the )?[A-Z]", sentence)
    return next(iter(found.values())) if len(found) == 1 and not is_of_one_only else ""


def dataset_in(caption: str, methods: Sequence[str] = ()) -> str:
    """With its languages, if it is translated in one direction. What `methods` call a row is no data set."""
    sentence = first_sentence(caption)
    pairs = [match[0] for match in LANGUAGE_PAIR.finditer(sentence)]
    sentence = " ".join(LANGUAGE_PAIR.sub("", sentence).replace(" and  ", " ").split())
    rows = {word.casefold() for method in methods for word in re.findall(r"[\w-]+", method)[:1]}
    names = {name: None for name in _names(sentence) if name.partition(" ")[0].casefold() not in rows}
    name = max(names, key=len, default="")
    if "" in names or any(other not in name for other in names):
        return ""
    return " ".join(filter(None, [name, *pairs])) if len(pairs) == 1 else name


def _names(sentence: str) -> Iterator[str]:
    """An empty name stands for a list of several."""
    for match in (*AFTER_ON.finditer(sentence), *BEFORE_DATA.finditer(sentence)):
        rest = sentence[match.end() :]
        is_called_data = re.match(rf" ?{CALLED_DATA}", rest) and match.start("name")
        is_after_on = re.search(r"\b[Oo]n (?:the )?$", sentence[: match.start("name")])
        if NOT_TESTED_ON.match(match.groupdict().get("verb") or ""):
            continue
        if match.re is AFTER_ON and not (is_after_on or is_called_data):
            continue
        name = next(filter(None, map(_bare, PLAIN_WORDS.split(SPLIT.sub(" The ", match["name"])))), "")
        if name and (is_after_on or is_called_data or any(map(is_name, name.split()))):
            yield "" if AND_ANOTHER.match(rest) and not SPLIT.search(match["name"]) else name


def _bare(name: str) -> str:
    words = [word for word in name.split() if not names_a_metric(word)]
    return "" if NO_DATA.search(name) or not re.search("[A-Za-z]{2}", "".join(words)) else " ".join(words)
