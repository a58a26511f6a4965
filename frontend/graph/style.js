// The graph's look, in the page's own colours. Sizes are given in screen pixels, so that labels stay legible at any zoom.
export const FONT_SIZE = 11.5;
export const LABEL_WIDTH = 112;

const diameter = (node) => Math.min(48, (node.data("kind") === "ghost" ? 5 : 15) + 7 * Math.sqrt(node.data("cited")));

export function stylesheet(element, zoom) {
  const colour = (name) => {
    element.style.color = `var(--${name})`;
    return getComputedStyle(element).color;
  };
  const px = (pixels) => pixels / zoom;
  const shrink = Math.min(1, Math.max(0.45, zoom * 1.4));
  const size = (node) => px(diameter(node) * shrink);
  const line = (name, more) => ({ "line-color": colour(name), "target-arrow-color": colour(name), ...more });
  const stated = { width: px(2), opacity: 0.95, "font-size": px(10), label: "data(label)" };
  const rules = {
    node: {
      width: size,
      height: size,
      label: "data(label)",
      color: colour("ink"),
      "background-color": colour("ink-soft"),
      "border-color": colour("paper-raised"),
      "border-width": px(1.5),
      "font-family": getComputedStyle(element).fontFamily,
      "font-size": px(FONT_SIZE),
      "line-height": 1.15,
      "text-valign": "bottom",
      "text-margin-y": px(4),
      "text-wrap": "wrap",
      "text-max-width": px(LABEL_WIDTH),
      "text-outline-color": colour("paper-raised"),
      "text-outline-width": px(2.5),
      "text-events": "yes",
      "overlay-opacity": 0,
    },
    "node[passes = 1]": { "background-color": colour("pass1") },
    "node[passes = 2]": { "background-color": colour("pass2") },
    "node[passes = 3]": { "background-color": colour("pass3") },
    'node[kind = "ghost"]': {
      color: colour("ink-soft"),
      "background-color": colour("paper-raised"),
      "border-color": colour("ink-soft"),
      "border-style": "dashed",
      "border-dash-pattern": [px(3), px(2.5)],
      "border-width": px(1.2),
    },
    'node[kind = "note"]': { shape: "round-diamond", "background-color": colour("ink") },
    "node[?centre]": { "font-weight": 600 },
    "node:selected": { "outline-color": colour("accent"), "outline-width": px(2), "outline-offset": px(2) },
    edge: line("ink-soft", {
      width: px(1),
      opacity: 0.4,
      color: colour("ink-soft"),
      "curve-style": "bezier",
      "target-arrow-shape": "triangle",
      "arrow-scale": 0.7 * Math.min(1, 1 / zoom),
      "font-family": getComputedStyle(element).fontFamily,
      "text-rotation": "autorotate",
      "text-outline-color": colour("paper-raised"),
      "text-outline-width": px(2.5),
      events: "no",
    }),
    "edge.to-ghost": { opacity: 0.2 },
    'edge[kind = "links"]': line("ink", { "line-style": "dashed", "line-dash-pattern": [px(2), px(3)], opacity: 0.6 }),
    'edge[kind = "relation"]': line("accent", stated),
    "node.crowded": { "text-opacity": 0, "text-events": "no" },
    "edge.near": { opacity: 0.9 },
    ".far": { opacity: 0.12 },
    ".filtered": { display: "none" },
  };
  element.style.removeProperty("color");
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
