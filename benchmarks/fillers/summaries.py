"""One long summary: 5,000 words with 200 formulas."""

from django.urls import reverse

from benchmarks import words
from benchmarks.fillers import Page, Stock
from notes.evidence.critique.parts import Part
from notes.evidence.summaries.actions import paste_summary
from notes.evidence.summaries.models import Summary
from notes.passes.reading.worksheet import Worksheet
from readings.teams.access import Viewer

FORMULAS = [r"$d_k$", r"$\alpha_{ij} = q_i^\top k_j$", r"$O(n^2 d)$", r"$\sum_t \log p(y_t \mid x)$", r"$W^Q$"]


def fill(stock: Stock) -> None:
    def paragraph() -> str:
        return " ".join(f"{words.words(stock.random, 24).capitalize()} with {formula}." for formula in FORMULAS)

    body = "\n\n".join(block for part in Part for block in [f"## {part.heading}", *(paragraph() for _ in range(5))])
    paste_summary(worksheet=Worksheet(stock.viewer, stock.readings[0]), pasted=body)


def pages(viewer: Viewer) -> list[Page]:
    summary = Summary.objects.filter(reading__reader=viewer.user)[0]
    return [
        Page("Checks on a 5,000-word summary", [reverse("summaries:checks", args=[summary.pk])], 100, htmx=True),
        Page("A 5,000-word summary as a page", [summary.get_absolute_url()]),
    ]
