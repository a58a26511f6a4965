// Where labels would overlap, the more important node keeps its own. Zooming in brings the others back.
const RANK = { paper: 200, note: 100, ghost: 0 };

function importance(node) {
  const attended = (node.hasClass("near") ? 4000 : 0) + (node.selected() || node.data("centre") ? 2000 : 0);
  return attended + RANK[node.data("kind")] + 5 * (node.data("passes") ?? 0) + Math.min(node.data("cited") ?? 0, 80);
}

function labelBox(node) {
  const { x1, x2, y1, y2 } = node.renderedBoundingBox({ includeNodes: false, includeOverlays: false });
  // Cytoscape pads the box for the text's outline.
  return { x1: x1 + 3, x2: x2 - 3, y1: y1 + 4, y2: y2 - 4 };
}

const overlap = (a, b) => a.x1 < b.x2 && b.x1 < a.x2 && a.y1 < b.y2 && b.y1 < a.y2;

export function thinLabels(graph) {
  graph.nodes().removeClass("crowded");
  const taken = [];
  const crowded = graph
    .nodes()
    .not(".filtered")
    .sort((a, b) => importance(b) - importance(a))
    .filter((node) => {
      const box = labelBox(node);
      if (taken.some((other) => overlap(box, other))) return true;
      taken.push(box);
      return false;
    });
  crowded.addClass("crowded");
}
