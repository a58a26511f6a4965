"""What a paper itself says on each question of a table's checklist, and which tables it says that of."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from string import ascii_lowercase

from notes.evidence.audit.model import Paper, PrintedTable, Quote, Spot
from notes.evidence.audit.topics import TOPICS, Topic
from readings.pdf.captions import LABEL, kind_named
from readings.pdf.mentions import NAMED_EXHIBITS
from readings.pdf.model import Sentence

MIN_WORDS, MAX_CHARACTERS, MAX_HEADING = 5, 450, 40
# How far below a table its own text can begin, as a share of the page.
BESIDE = 0.2
CAPTION = re.compile(r"Caption of (\w+) (.+)")
LEAD = re.compile(r"^(?:(?i:table) \S+?(?:[:.]| \|) |[•⁰¹²³⁴-⁹]+ ?)|(?<=\.)[⁰¹²³⁴-⁹]+$")
FOOTNOTE = re.compile("[⁰¹²³⁴-⁹]")
SET_UP = re.compile(
    r"set-? ?ups?\b|settings?\b|implementation|details|hardware|protocol|procedure|metrics|statistic"
    r"|^(?:baselines|data ?sets?|methods|(?:\w+ )?experiments)\b",
    re.IGNORECASE,
)
THROUGHOUT = re.compile(
    r"\b(?:all|every|each) (?:of )?(?:the |our )?(?:\w+ )?(?:experiments?|results)\b", re.IGNORECASE
)
NOT_THEIR_WORK = re.compile(r"(?:related|prior|previous) (?:work|research)|acknowledg|checklist", re.IGNORECASE)
# The forms that conferences append ask about seeds and compute, and say nothing about them.
FORM = re.compile(r"\?|\b(?:Guidelines|Answer):|\b(?:authors?|paper|It|They) should\b|\bThe answer NA\b")
# Such as SQuAD or CIFAR-10: names of data sets and models have a capital after their first letter.
NAME = re.compile(r"\b[A-Za-z]+[A-Z][A-Za-z]+(?:-\d+)?")


def quotes(paper: Paper) -> Iterator[Quote]:
    """For each question, the most telling come first."""
    subjects = Subjects(paper)
    for sentence, topic in _on_topics(list(filter(_is_quotable, paper.sentences))):
        tables = subjects.tables_of(sentence)
        is_narrow = CAPTION.match(sentence.where) or (not tables and subjects.is_about_figures(sentence))
        # An ablation anywhere answers for every table.
        confined = bool(is_narrow) and topic.question != "ablation"
        yield Quote(topic.question, topic.name, _spot(sentence), tuple(sorted(tables)), confined)


class Subjects:
    """What a sentence is about, by the closest evidence that there is."""

    def __init__(self, paper: Paper) -> None:
        self.tables = paper.tables
        self.named_in: dict[int | str, set[str]] = defaultdict(set)
        self.sections_with_figures = {each.where for each in paper.sentences if _named(each, "figure")}
        for sentence in paper.sentences:
            for part in (sentence.paragraph, sentence.where):
                self.named_in[part] |= _named(sentence, "table")
        # The paper's own name would tie a sentence to every table.
        commonest = Counter(name for each in paper.sentences for name in NAME.findall(each.text)).most_common(1)
        self.own = tuple(NAME.findall(paper.title) or dict(commonest))
        self.names = {each.label: NAME.findall(_headings(each)) for each in paper.tables}

    def tables_of(self, sentence: Sentence) -> set[str]:
        if caption := CAPTION.match(sentence.where):
            return {caption[2]}
        named, by_name = _named(sentence, "table"), self._sharing_a_name(sentence.text)
        if named or _is_general(sentence):
            return named
        if FOOTNOTE.match(sentence.text):
            return by_name
        in_section = self.named_in[sentence.where] if sentence.heading else set()
        return self._sharing_a_name(sentence.heading) | (
            self.named_in[sentence.paragraph]
            or in_section & by_name
            or in_section & {each.label for each in self.tables if _is_under(sentence, each)}
            or in_section
            or by_name
        )

    def is_about_figures(self, sentence: Sentence) -> bool:
        return sentence.where in self.sections_with_figures and not _is_general(sentence)

    def _sharing_a_name(self, text: str) -> set[str]:
        """A subscript runs on from its name, so "RoBERTa" is in "RoBERTabase"."""
        found = {name for name in NAME.findall(text) if not name.startswith(self.own)}
        return {
            label
            for label, names in self.names.items()
            if any(
                name.startswith(each) and not name.removeprefix(each).strip(ascii_lowercase)
                for name in names
                for each in found
            )
        }


def _is_general(sentence: Sentence) -> bool:
    """A set-up holds for all experiments, though it may point to a table of its settings."""
    is_overview = sentence.role in ("abstract", "introduction", "conclusion", "limitations")
    return is_overview or bool(SET_UP.search(sentence.heading) or THROUGHOUT.search(sentence.text))


def _on_topics(sentences: list[Sentence]) -> Iterator[tuple[Sentence, Topic]]:
    quoted = set()
    for topic in TOPICS:
        for sentence in sentences:
            if (topic.question, sentence) not in quoted and topic.is_in(sentence.text):
                quoted.add((topic.question, sentence))
                yield sentence, topic


def _is_quotable(sentence: Sentence) -> bool:
    caption = CAPTION.match(sentence.where)
    is_of_figure = caption[1] != "Table" if caption else _named(sentence, "figure") and not _named(sentence, "table")
    return (
        len(sentence.text.split()) >= MIN_WORDS
        and len(sentence.text) <= MAX_CHARACTERS
        and sentence.role != "references"
        and not (is_of_figure or NOT_THEIR_WORK.search(sentence.heading) or FORM.search(sentence.text))
    )


def _named(sentence: Sentence, kind: str) -> set[str]:
    mentions = (each for each in NAMED_EXHIBITS.finditer(sentence.text) if kind_named(each[1]) == kind)
    return {label for each in mentions for label in re.findall(LABEL, each[3])[: None if each[2] else 1]}


def _headings(printed: PrintedTable) -> str:
    return " ".join([printed.table.caption, *(column.name for column in printed.table.columns)])


def _is_under(sentence: Sentence, printed: PrintedTable) -> bool:
    left, _, right, bottom = printed.box
    return sentence.page == printed.page and any(
        x0 < right and x1 > left and 0 <= top - bottom <= BESIDE for x0, top, x1, _ in sentence.boxes[:1]
    )


def _spot(sentence: Sentence) -> Spot:
    where = f"Footnote on page {sentence.page}" if FOOTNOTE.match(sentence.text) else sentence.where
    is_headed = where.startswith("Section") and 0 < len(sentence.heading) <= MAX_HEADING
    name = f"{where}, {sentence.heading}" if is_headed else where or f"Page {sentence.page}"
    return Spot(name, LEAD.sub("", sentence.text), sentence.page, sentence.boxes)
