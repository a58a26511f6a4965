"""Words brought to a form in which a sentence and a table can be compared."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


OURS, WITHOUT, TIME = "our", "without", "time"
METRICS = vocabulary(
    """accuracy error loss perplexity bleu rouge meteor cider chrf f1 em auc auroc auprc map ap iou miou dice precision
    recall mrr ndcg psnr ssim lpips fid wer cer mse rmse mae nll reward success correlation time memory parameter
    flop"""
)
SPLITS = vocabulary("dev test train")
FILLERS = vocabulary(
    """a an the of on in at to for with by from and or as is are was were be it its this that we et al model method
    system approach set score rate result dataset data task benchmark performance using use via per all"""
)
_SAME = {
    OURS: "ours proposed",
    WITHOUT: "wo no removing remove removed removal ablating disabling",
    TIME: "faster slower speed speedup latency runtime throughput quicker acceleration fps",
    "accuracy": "acc accuracies accurate",
    "error": "err",
    "perplexity": "ppl",
    "precision": "prec",
    "parameter": "param params",
    "memory": "mem vram",
    "average": "avg mean overall",
    "dev": "development val valid validation",
    "train": "training",
    "ensemble": "ens ensembling ensembled",
    "single": "sgl",
    "en": "english",
    "de": "german",
    "fr": "french",
    "zh": "chinese",
    "ro": "romanian",
    "ru": "russian",
    "es": "spanish",
    "cs": "czech",
    "ja": "japanese",
}
_STANDARD = {word: term for term, words in _SAME.items() for word in [term, *words.split()]}
_ATOM = re.compile(r"w/o|[A-Z]{2,}?(?=BASE|LARGE|[Bb]ase|[Ll]arge)|[^\W\d_]+|[0-9]+(?:\.[0-9]+)*|(?<=@)\.[0-9]+")
_GLUE = frozenset({"", "-", "@", "_", "=", " = ", "‐", "–"})
_DEPTH = re.compile(r"(\d+)-layer (\w+?)s?\b")
_SPELT_OUT = re.compile(r"(?P<em>exact[- ]match)|(?P<wer>word error)|(?P<map>mean average precision)", re.I)
_WE_REACH = re.compile(r"\b[Ww]e (?:\w+ly |also |still )?(?:achiev|obtain|reach|get|attain|outperform|surpass|improv)")


@dataclass(frozen=True)
class Word:
    """`terms` are all that a table might call it, alone or with the word before it."""

    start: int
    end: int
    terms: frozenset[str]


@lru_cache(maxsize=8192)
def name_terms(name: str) -> tuple[str, ...]:
    """Of a row's or a column's name. A number stays with its word, so `top-1` shares nothing with `Table 1`."""
    return tuple(term for _, term in _terms(name) if term not in FILLERS or (term == "a" and name.endswith(" A")))


def read_words(text: str) -> list[Word]:
    """A sentence may write `VOC 2007` for `VOC2007`, `BERT large` for `BERTLARGE` and `50-layer Net` for `Net-50`."""
    words, before = [], ""
    for atom, term in _terms(text):
        plain = atom[0].casefold()
        terms = {term, plain, before + plain} if plain != "a" or (atom[0] == "A" and atom.start()) else set()
        words.append(Word(*atom.span(), frozenset(terms)))
        before = plain
    words += [Word(*each.span(), frozenset({each[2].casefold() + each[1]})) for each in _DEPTH.finditer(text)]
    words += [Word(*each.span(), frozenset({str(each.lastgroup)})) for each in _SPELT_OUT.finditer(text)]
    words += [Word(each.start(), each.start() + 2, frozenset({OURS})) for each in _WE_REACH.finditer(text)]
    return sorted(words, key=lambda word: word.start)


def terms_of(words: Iterable[Word]) -> frozenset[str]:
    return frozenset().union(*(word.terms for word in words))


def _terms(text: str) -> Iterator[tuple[re.Match[str], str]]:
    before: re.Match[str] | None = None
    for atom in _ATOM.finditer(text):
        is_glued = before and before[0].isalpha() and text[before.end() : atom.start()] in _GLUE
        if before and is_glued and not atom[0][0].isalpha():
            yield atom, before[0].casefold() + atom[0]
        else:
            yield atom, _standard(atom[0])
        before = atom


@lru_cache(maxsize=8192)
def _standard(word: str) -> str:
    word = word.casefold().replace("/", "")
    if word not in _STANDARD and word not in METRICS and word not in FILLERS and len(word) > 3:
        word = re.sub(r"(?<!s)s$", "", word)
    return _STANDARD.get(word, word)
