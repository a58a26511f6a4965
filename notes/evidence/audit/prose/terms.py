"""Words brought to a form in which a sentence and a table can be compared."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

Scope = frozenset[str]  # the terms of some words that stand together


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


OURS, WITHOUT, TIME = "our", "without", "time"
QUALITIES = vocabulary(
    """accuracy error loss perplexity bleu rouge meteor cider chrf f1 em auc auprc map ap iou miou dice precision recall
    mrr ndcg psnr ssim lpips fid wer cer mse rmse mae nll reward success correlation sensitivity specificity"""
)
COSTS = vocabulary("time memory parameter flop")
METRICS = QUALITIES | COSTS
SPLITS = vocabulary("dev test train")
FILLERS = vocabulary(
    """a an the of on in at to for with by from and or as is are was were be it its this that we et al model method
    system approach set score rate result dataset data task benchmark performance using use via per all based"""
)
_SAME = {
    OURS: "ours proposed",
    WITHOUT: "wo no removing remove removed removal ablating disabling dropping omitting discarding"
    " removes ablated disabled omitted discarded excluding stripping eliminating deleting skipping",
    TIME: "fast faster slower speed speedup latency runtime throughput quicker acceleration fps",
    "accuracy": "acc accuracies accurate",
    "flop": "flops gflops tflops macs gmacs",
    "auc": "auroc",
    "error": "err",
    "perplexity": "ppl",
    "precision": "prec",
    "parameter": "param params",
    "memory": "mem vram",
    "inference": "infer infers decoding decodes",
    "average": "avg mean overall averaged averages averaging",
    "dev": "development val valid validation",
    "train": "training trains",
    "ensemble": "ens ensembling ensembled",
    "single": "sgl",
    "full": "complete",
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
_ATOM = re.compile(
    r"w/o|[A-Z]{2,}?(?=BASE|LARGE|[Bb]ase|[Ll]arge)|[A-Za-z]{2,}?(?=[vV][0-9])"
    r"|(?!(?<=[A-Za-z-])[vV][0-9]|(?<=[’'])s\b)[^\W\d_⁰¹²³⁴⁵⁶⁷⁸⁹]+|[0-9]+(?:\.[0-9]+)*|(?<=@)\.[0-9]+"
)
_GLUE = frozenset({"", "-", "@", "_", "=", " = ", "‐", "–", "v", "V", "-v", "-V"})
_DEPTH = re.compile(r"(\d+)-layer (\w+?)s?\b")
_SPELT_OUT = re.compile(
    r"(?P<em>exact[- ]match)|(?P<wer>word error)|(?P<map>mean average precision)|(?P<miou>mean IoU)"
    r"|(?P<f1>\bF-(?:score|measure))|(?P<mae>mean absolute error)|(?P<auc>area under the (?:ROC )?curve)"
    r"|(?P<our>\bwe(?= (?:\w+ly |also |still )?(?:achiev|obtain|reach|get|attain|outperform|surpass|improv|gain|beat"
    r"|score|set a|reduc|exceed))|\bthis (?:work|paper)\b)"
    r"|(?P<without>\b(?:leaving|left|tak(?:ing|en)|(?:turn|switch)(?:ing|ed)) (?:out|away|off)\b|\babsence of)",
    re.IGNORECASE,
)
_COST_UNITS = {TIME: vocabulary("ms s sec second min minute h hour day"), "memory": vocabulary("mb gb mib gib")}
_AT_RANK = {"R": "recall", "P": "precision"}


@dataclass(frozen=True, eq=False)
class Word:
    """`terms` are all that a table might call it, alone or with the word before it."""

    start: int
    end: int
    terms: frozenset[str]


@lru_cache(maxsize=8192)
def name_terms(name: str) -> tuple[str, ...]:
    """Of a row's or a column's name. A number stays with its word, so `top-1` shares nothing with `Table 1`."""
    return tuple(term for atom, term in _terms(name) if term not in FILLERS or _is_a_code(atom))


def _is_a_code(atom: re.Match[str]) -> bool:
    """Such as the end of `En-It` or of `Net A`, which only looks like a small word."""
    before = atom.string[atom.start() - 1 : atom.start()]
    return (
        atom[0][0].isupper()
        and len(atom[0]) <= 2
        and (before == "-" or (before == " " and atom.end() == len(atom.string)))
    )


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
    return sorted(words, key=lambda word: word.start)


def cost_in(unit: str) -> str | None:
    """What is measured in this unit, if it is one of time or memory."""
    return next((cost for cost, units in _COST_UNITS.items() if _standard(unit) in units), None)


def terms_of(words: Iterable[Word]) -> frozenset[str]:
    return frozenset().union(*(word.terms for word in words))


def _terms(text: str) -> Iterator[tuple[re.Match[str], str]]:
    word, end = "", 0
    for atom in _ATOM.finditer(text):
        if not atom[0][0].isalpha():
            yield atom, word + atom[0] if text[end : atom.start()] in _GLUE else atom[0]
            word = ""
        elif text.startswith("Faster R", atom.start()):  # the detector's name says nothing of speed
            yield atom, (word := "faster")
        else:
            is_at_rank = text.startswith("@", atom.end()) and atom[0] in _AT_RANK
            word = _AT_RANK[atom[0]] if is_at_rank else atom[0].casefold()
            yield atom, _standard(word)
        end = atom.end()


@lru_cache(maxsize=8192)
def _standard(word: str) -> str:
    word = word.casefold().replace("/", "")
    if word not in _STANDARD and word not in METRICS and word not in FILLERS and len(word) > 3:
        word = re.sub(r"(?<!s)s$", "", word)
    return _STANDARD.get(word, word)
