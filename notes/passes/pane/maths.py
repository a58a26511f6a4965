"""A file's maths as the pane needs it: places as JSON for its script, and the two lists as HTML."""

from collections import defaultdict
from typing import Any

from django.template.loader import render_to_string

from notes.passes.highlights.places import is_only_maths
from notes.passes.pane.pane import Pane
from notes.writing.markup import lines
from readings.papers.maths import Standing, maths_of

Found = dict[str, Any]


def maths_for(pane: Pane) -> dict[str, Any]:
    maths = maths_of(pane.file)
    equations = [_equation(found) for found in maths.get("equations", ())]
    formulas = [
        {"number": "", "tex": found["tex"], "displayed": found["displayed"], "boxes": _boxes(found)}
        for found in maths.get("formulas", ())
        if found["boxes"] and _is_one_formula(found["tex"], displayed=found["displayed"])
    ]
    symbols = _symbols(maths.get("symbols", ()))
    uses = defaultdict(list)
    for use in maths.get("uses", ()):
        uses[use["tex"]].append({"page": use["page"], "box": [round(side, 4) for side in use["box"]]})
    listed = [{**found, "sentences": pane.sentences(found["mentions"])} for found in maths.get("equations", ())]
    abbreviations = sorted(maths.get("abbreviations", ()), key=lambda found: found["short"].casefold())
    glossary = {"symbols": symbols, "abbreviations": [_abbreviation(found) for found in abbreviations]}
    standing = Standing.of(pane.reading.paper, pane.file)
    shared = {"pane": pane, "is_pending": standing.is_pending}
    return {
        "file": pane.file.pk,
        # The list names an equation by its position here.
        "formulas": equations + formulas,
        "symbols": [{"tex": symbol["tex"], "uses": uses[symbol["tex"]]} for symbol in symbols],
        "abbreviations": len(abbreviations),
        "pending": standing.is_pending,
        "lack": _lack(standing),
        "lists": {
            "equations": render_to_string("notes/passes/pane/_equations.html", shared | {"equations": listed}),
            "glossary": render_to_string("notes/passes/pane/_glossary.html", shared | glossary),
        },
    }


def _lack(standing: Standing) -> str:
    if standing.is_pending:
        return "No TeX yet: the source is still to be read."
    if not standing.sha256:
        return "No TeX: the paper’s source is not here."
    if standing.maths and standing.maths.problem and not standing.maths.matched:
        return "No TeX: the source could not be used."
    return "No TeX: the source has no sure match that can be typeset."


def _is_one_formula(tex: str, *, displayed: bool) -> bool:
    """As the pane's script would write it into a text."""
    tex = tex.strip()
    return bool(tex) and is_only_maths(f"$$\n{tex}\n$$" if displayed else f"${tex}$")


def _boxes(found: Found) -> list[Found]:
    return [{"page": found["page"], "box": [round(side, 4) for side in box]} for box in found["boxes"]]


def _equation(found: Found) -> Found:
    return {
        "number": found["number"],
        "tex": found["tex"] if _is_one_formula(found["tex"] or "", displayed=True) else "",
        "displayed": True,
        "boxes": _boxes({"page": found["page"], "boxes": [found["box"]]}),
        "mentions": [_boxes(mention) for mention in found["mentions"]],
    }


def _symbols(definitions: list[Found]) -> list[Found]:
    """In the order in which the paper defines them, each with its likeliest definition first."""
    by_symbol = defaultdict(list)
    for found in definitions:
        by_symbol[found["tex"]].append({**found, "boxes": _boxes(found), "meaning": found["meaning"] or found["line"]})
    symbols = [{"tex": tex, "name": lines.formula(tex), "definitions": found} for tex, found in by_symbol.items()]
    return sorted(symbols, key=lambda symbol: by_symbol[str(symbol["tex"])][0]["page"])


def _abbreviation(found: Found) -> Found:
    said = {"meaning": lines.literal(found["meaning"]), "line": lines.literal(found["sentence"])}
    definition = {"page": found["page"], "boxes": _boxes(found), **said}
    return {"name": lines.literal(found["short"]), "definitions": [definition]}
