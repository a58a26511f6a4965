"""A graph in the shapes that the page needs: for the canvas, and as a list."""

import re
from collections import defaultdict
from textwrap import shorten
from typing import Any

from notes.library.graph.queries import Graph, Node
from notes.writing.markup.lines import in_words
from readings.sources.names import family_name

LONGEST_LABEL = 46


def for_canvas(graph: Graph, centre: str = "") -> dict[str, Any]:
    nodes = [
        {"id": node.id, "kind": node.kind, "label": label(node), "cited": node.cited, "passes": node.passes}
        | ({"centre": True} if node.id == centre else {})
        for node in graph.nodes
    ]
    return {"nodes": nodes, "edges": [edge._asdict() for edge in graph.edges]}


def label(node: Node) -> str:
    """A ghost goes by its citation, and a paper by its title without the subtitle."""
    if node.kind == "ghost" and node.authors:
        return f"{family_name(node.authors[0])[:LONGEST_LABEL]} {node.year or ''}".strip()
    title = in_words(node.title)
    if node.kind == "paper":
        title = re.split(r": | [–—] ", title)[0]
    # `shorten` keeps nothing of a title that has no spaces.
    short = shorten(title, LONGEST_LABEL, placeholder="…")
    return short if len(short) > 1 else title[: LONGEST_LABEL // 3]


def as_list(graph: Graph) -> list[tuple[Node, dict[str, list[Node]]]]:
    """Each node, with its neighbours under the words for how it stands to them."""
    nodes = {node.id: node for node in graph.nodes}
    joined: dict[str, dict[str, list[Node]]] = {pk: defaultdict(list) for pk in nodes}
    for edge in graph.edges:
        joined[edge.source][edge.label].append(nodes[edge.target])
        if edge.kind != "relation":
            joined[edge.target]["cited by" if edge.kind == "cites" else "linked from"].append(nodes[edge.source])
    return [(node, dict(joined[pk])) for pk, node in nodes.items()]
