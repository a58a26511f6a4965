// Draws the papers and notes in a [data-module=graph] element. The server renders the same links as a list.
import cytoscape from "cytoscape";
import { thinLabels } from "../graph/labels.js";
import { positions } from "../graph/layout.js";
import { LABEL_WIDTH, stylesheet } from "../graph/style.js";

const ZOOM_STEP = 1.4;
const LARGEST_FIT = 1.15;

// Unless an element has this ID, Cytoscape adds a style element, which the content security policy forbids.
document.head.append(Object.assign(document.createElement("meta"), { id: "__________cytoscape_stylesheet" }));

export default async function (element) {
  const canvas = element.querySelector(".graph-canvas");
  const { nodes, edges } = JSON.parse(element.dataset.graph);
  await Promise.all([document.fonts.ready, shown(canvas)]);

  const places = positions(nodes, edges, room(canvas));
  const graph = cytoscape({
    container: canvas,
    elements: {
      nodes: nodes.map((data) => ({ data, position: places[data.id], selected: data.centre })),
      edges: edges.map((data) => ({ data })),
    },
    layout: { name: "preset", fit: false },
    minZoom: 0.05,
    maxZoom: 3,
    boxSelectionEnabled: false,
    // Inside a longer page, the wheel scrolls the page.
    userZoomingEnabled: !("inline" in element.dataset),
  });
  graph.nodes('[kind = "ghost"]').connectedEdges().addClass("to-ghost");

  const restyle = () => {
    graph.style(stylesheet(canvas, graph.zoom()));
    thinLabels(graph);
  };
  let pending;
  graph.on("zoom dragfree", () => {
    clearTimeout(pending);
    pending = setTimeout(restyle, 80);
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);

  addEventListener("resize", () => fit(graph.resize()));

  graph.on("mouseover", "node", ({ target }) => emphasise(graph, target));
  graph.on("mouseout", "node", () => emphasise(graph, null));
  graph.on("tap", "node", ({ target }) => choose(element, target));
  graph.on("dbltap", 'node[kind != "ghost"]', ({ target }) => location.assign(`/graph/${target.data("kind")}s/${target.id()}/`));
  // The ghost is a paper now, with links of its own.
  element.addEventListener("work:followed", () => location.reload());
  element.addEventListener("change", ({ target }) => target.matches("[data-edges], [data-ghosts]") && filter(element, graph));
  element.addEventListener("click", ({ target }) => {
    const { zoom, node } = target.closest("[data-zoom], [data-node]")?.dataset ?? {};
    if (zoom === "fit") fit(graph);
    else if (zoom) zoomBy(graph, zoom === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
    if (node) choose(element, graph.getElementById(node), { focus: true });
  });

  fit(graph);
  restyle();
  filter(element, graph);
  const wanted = graph.getElementById(location.hash.slice(1)).union("node[?centre]").first();
  if (wanted.nonempty() && !element.dataset.inline) choose(element, wanted);
  element.dataset.drawn = "";
}

function shown(canvas) {
  return new Promise((resolve) => new ResizeObserver(() => canvas.clientWidth && resolve()).observe(canvas));
}

// The canvas, less what the outermost labels need.
function room(canvas) {
  return { width: Math.max(canvas.clientWidth - LABEL_WIDTH - 24, 100), height: Math.max(canvas.clientHeight - 110, 100) };
}

function fit(graph) {
  const points = graph.nodes().not(".filtered").map((node) => node.position());
  const extent = (axis) => [Math.min(...points.map((at) => at[axis])), Math.max(...points.map((at) => at[axis]))];
  const [[left, right], [top, bottom]] = [extent("x"), extent("y")];
  const { width, height } = room(graph.container());
  const zoom = Math.max(graph.minZoom(), Math.min(LARGEST_FIT, width / (right - left), height / (bottom - top)));
  const pan = { x: (graph.width() - zoom * (left + right)) / 2, y: (graph.height() - zoom * (top + bottom)) / 2 - 14 };
  graph.viewport({ zoom, pan });
}

function zoomBy(graph, factor) {
  graph.zoom({ level: graph.zoom() * factor, renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 } });
}

function emphasise(graph, node) {
  graph.batch(() => {
    graph.elements().removeClass("near far");
    if (node) graph.elements().not(node.closedNeighborhood().addClass("near")).addClass("far");
  });
  graph.container().classList.toggle("pointing", Boolean(node));
  thinLabels(graph);
}

async function choose(element, node, { focus = false } = {}) {
  const { inline, card } = element.dataset;
  if (inline) return location.assign(`${inline}#${node.id()}`);
  node.cy().elements().unselect();
  node.select();
  const panel = element.querySelector(".graph-panel");
  await htmx.ajax("GET", `${card}?node=${node.id()}`, { source: panel, target: panel });
  if (focus) panel.focus();
}

function filter(element, graph) {
  graph.batch(() => {
    for (const box of element.querySelectorAll("[data-edges]")) {
      graph.edges(`[kind = "${box.dataset.edges}"]`).toggleClass("filtered", !box.checked);
    }
    for (const box of element.querySelectorAll("[data-ghosts]")) {
      graph.nodes('[kind = "ghost"][!centre]').toggleClass("filtered", !box.checked);
    }
  });
  thinLabels(graph);
}
