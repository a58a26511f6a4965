// A box of a page as a picture of its own.
import { naturalSize } from "./clip-markdown.ts";
import type { Paper } from "./paper.js";
import type { PageBox } from "./places.ts";

const SHARPNESS = 2;
const NEARLY_ALL = 0.9;
const MOST = 0.75;
// In the canvas's pixels.
const MARGIN = 4;

type Box = PageBox["box"];

interface Drawn extends PageBox {
  /** A box within it that stands out, as under a highlighter. */
  marked?: Box | null;
}

function mark(canvas: HTMLCanvasElement, [left, top, right, bottom]: Box, [x0, y0, x1, y1]: Box): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  const [across, down] = [canvas.width / (right - left), canvas.height / (bottom - top)];
  const [x, y] = [(x0 - left) * across - MARGIN, (y0 - top) * down - MARGIN];
  context.resetTransform();
  Object.assign(context, { globalCompositeOperation: "multiply", fillStyle: "#ffd75e" });
  context.fillRect(x, y, (x1 - x0) * across + 2 * MARGIN, (y1 - y0) * down + 2 * MARGIN);
}

/** The canvas keeps its place in `data-drawn`, so that a pin can store that and draw it again. */
export async function drawBox(paper: Paper, { page, box, marked }: Drawn): Promise<HTMLCanvasElement> {
  const sheet = await paper.page(page);
  const { width, scale } = naturalSize(box, sheet.getViewport({ scale: 1 }));
  const { canvas, task } = paper.draw(sheet, box, SHARPNESS * scale, { annotated: false });
  await task.promise;
  if (marked) mark(canvas, box, marked);
  canvas.dataset.drawn = JSON.stringify({ page, box, marked });
  canvas.style.setProperty("--natural-width", `${width}px`);
  return canvas;
}

/** By how many degrees clockwise a box must be turned to be read. The labels of a plot's axis do not turn it. */
export async function turnOf(paper: Paper, { page, box }: PageBox): Promise<number> {
  const text = await paper.text(page);
  function shareTurnedBy(turn: number, runs: { item: { str: string; transform: number[] } }[]): number {
    let [all, turning] = [0, 0];
    for (const { item } of runs) {
      const [across = 1, up = 0] = item.transform;
      const degrees = 90 * Math.round(Math.atan2(up, across) / (Math.PI / 2)) - text.viewport.rotation;
      all += item.str.length;
      if ((degrees + 720) % 360 === turn) turning += item.str.length;
    }
    return turning / all;
  }
  const within = text.runsIn(box);
  const needs = (turn: number) => shareTurnedBy(turn, within) >= NEARLY_ALL && shareTurnedBy(turn, text.runs) >= MOST;
  return [90, 180, 270].find(needs) ?? 0;
}

export function turned(canvas: HTMLCanvasElement, degrees: number): HTMLCanvasElement {
  if (!degrees) return canvas;
  const [width, height] = degrees % 180 ? [canvas.height, canvas.width] : [canvas.width, canvas.height];
  const upright = Object.assign(document.createElement("canvas"), { width, height });
  const context = upright.getContext("2d");
  context?.translate(width / 2, height / 2);
  context?.rotate((degrees * Math.PI) / 180);
  context?.drawImage(canvas, -canvas.width / 2, -canvas.height / 2);
  return upright;
}
