// Where the nodes go. The simulation is seeded, so the same graph always looks the same.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

const TICKS = 300;
const ROOM_FOR_A_LABEL = 58;

export function positions(nodes, edges, aspect) {
  const points = nodes.map(({ id, centre }) => (centre ? { id, fx: 0, fy: 0 } : { id }));
  const links = edges.map(({ source, target }) => ({ source, target }));
  const connected = new Set(edges.flatMap(({ source, target }) => [source, target]));
  // Unconnected nodes are held closer, or they would drift off and shrink the rest.
  const pull = (strength) => (point) => strength * (connected.has(point.id) ? 1 : 1.6);
  forceSimulation(points)
    .force("links", forceLink(links).id((point) => point.id).distance(130))
    .force("apart", forceManyBody().strength(-700))
    .force("labels", forceCollide(ROOM_FOR_A_LABEL).iterations(2))
    .force("across", forceX().strength(pull(0.09 / aspect)))
    .force("down", forceY().strength(pull(0.09 * aspect)))
    .stop()
    .tick(TICKS);
  return Object.fromEntries(points.map(({ id, x, y }) => [id, { x, y }]));
}
