import type { Blot } from "./shapes.ts";

// The tint behind an abstract is lighter than this, and the thinnest stroke of a letter is darker.
const LIGHTEST_INK = 200;

interface Growing {
  blot: Blot;
  joined?: Growing;
}

interface Stroke {
  from: number;
  to: number;
  owner: Growing;
}

function rootOf(growing: Growing): Growing {
  let root = growing;
  while (root.joined) root = root.joined;
  if (root !== growing) growing.joined = root;
  return root;
}

function join(into: Growing, other: Growing): void {
  if (into === other) return;
  other.joined = into;
  const [a, b] = [into.blot, other.blot];
  into.blot = [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** Every patch of connected ink in an opaque RGBA picture. */
export function blotsIn({ data, width, height }: Pick<ImageData, "data" | "width" | "height">): Blot[] {
  const isInk = (at: number) => Math.min(data[at] ?? 255, data[at + 1] ?? 255, data[at + 2] ?? 255) < LIGHTEST_INK;
  const all: Growing[] = [];
  let above: Stroke[] = [];
  for (let y = 0; y < height; y++) {
    const strokes: Stroke[] = [];
    let first = 0;
    for (let x = 0; x < width; x++) {
      if (!isInk(4 * (y * width + x))) continue;
      const from = x;
      while (x < width && isInk(4 * (y * width + x))) x++;
      const fresh: Growing = { blot: [from, y, x, y + 1] };
      let owner: Growing | undefined;
      while ((above[first]?.to ?? Infinity) < from) first++;
      for (let at = first, other = above[at]; other && other.from <= x; other = above[++at]) {
        owner ??= rootOf(other.owner);
        join(owner, rootOf(other.owner));
      }
      if (owner) join(owner, fresh);
      else all.push(fresh);
      strokes.push({ from, to: x, owner: owner ?? fresh });
    }
    above = strokes;
  }
  return all.filter(({ joined }) => !joined).map(({ blot }) => blot);
}
