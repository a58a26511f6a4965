"""A reading's plan as a Jupyter notebook, with its texts in the Markdown that Jupyter reads."""

from notes.evidence.plans.files import as_notebook
from notes.evidence.plans.plan import Plan
from notes.exchange.exports.page import data_address, image_tag
from notes.exchange.exports.portable import Enclosure, Porter, if_withdrawn
from notes.exchange.exports.prose import as_words, without_obsidian
from notes.passes.highlights.places import as_plain_markdown
from notes.passes.reading.worksheet import Worksheet
from notes.writing.markup.sizes import split_width
from notes.writing.texts.targets import Target


def plan_notebook(worksheet: Worksheet, site: str = "") -> str:
    style = _Jupyter(site)
    porter = Porter(worksheet, style)

    def closing() -> str:
        lines = [f"- {as_plain_markdown(line)}" for line in dict.fromkeys(porter.left_out + style.left_out)]
        return "\n".join(["## Left out of this notebook\n", *lines]) if lines else ""

    return as_notebook(Plan(worksheet), as_words(worksheet.paper.name), porter.stretch, closing)


class _Jupyter:
    keeps_comments = False
    equation_labels: set[str] | None = None

    def __init__(self, site: str) -> None:
        self.site = site
        self.left_out: list[str] = []

    def link(self, target: Target, words: str, *, labelled: bool, heading: str = "") -> str:
        return as_words(words) + if_withdrawn(target)

    def missing(self, name: str, words: str) -> str:
        return as_plain_markdown(words)

    def picture(self, picture: Enclosure, description: str, title: str = "") -> str:
        words, width = split_width(description)
        if width:
            return image_tag(picture, words, width)
        return f"![{description}]({data_address(picture)})"

    def file(self, file: Enclosure, words: str) -> str:
        self.left_out.append(f"The attached file “{words}”.")
        return words

    def prose(self, prose: str) -> str:
        return without_obsidian(prose)
