// Where the nodes go. The simulation is seeded, so the same graph always looks the same.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

const TICKS = 300;
// How much of the field the nodes may take up, each with the room for its label.
const DENSITY = 0.62;
const radius = (kind) => (kind === "ghost" ? 38 : 60);

// Lays the nodes out in a field of the given shape, which grows if they don't fit into it.
export function positions(nodes, edges, { width, height }) {
  const points = nodes.map(({ id, kind, centre }) => ({ id, radius: radius(kind), ...(centre && { fx: 0, fy: 0 }) }));
  const links = edges.map(({ source, target }) => ({ source, target }));
  const needed = points.reduce((sum, point) => sum + Math.PI * point.radius ** 2, 0) / DENSITY;
  const growth = Math.max(1, Math.sqrt(needed / (width * height)));
  const aspect = width / height;
  const simulation = forceSimulation(points)
    .force("links", forceLink(links).id((point) => point.id).distance(140))
    .force("apart", forceManyBody().strength(-800))
    .force("labels", forceCollide((point) => point.radius).iterations(3))
    .force("across", forceX().strength(0.1 / aspect))
    .force("down", forceY().strength(0.1 * aspect))
    .stop();
  for (let tick = 1; tick <= TICKS; tick++) {
    simulation.tick();
    // The walls close in slowly, which lets the graph untangle first.
    const reach = (growth * Math.max(1, 2 - (2 * tick) / TICKS)) / 2;
    for (const point of points) {
      point.x = clamp(point.x, reach * width);
      point.y = clamp(point.y, reach * height);
    }
  }
  return Object.fromEntries(points.map(({ id, x, y }) => [id, { x, y }]));
}

const clamp = (value, limit) => Math.max(-limit, Math.min(limit, value));
