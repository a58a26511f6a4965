// A box that is placed with the arrow keys, while the pane waits for one to be dragged.
import { isTyping } from "../lib/keys.js";
import { clamp } from "./dom.js";
import type { PageBox } from "./places.ts";
import type { Viewer } from "./viewer.js";

const STEP = 0.01;
const [WIDTH, HEIGHT] = [0.5, 0.12];
const IN_THE_WHOLE_PAPER = { view: "paper", flash: false };
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

type Box = PageBox["box"];

function moved([x0, y0, x1, y1]: Box, across: number, down: number): Box {
  const [x, y] = [clamp(across, -x0, 1 - x1), clamp(down, -y0, 1 - y1)];
  return [x0 + x, y0 + y, x1 + x, y1 + y];
}

function stretched([x0, y0, x1, y1]: Box, across: number, down: number): Box {
  return [x0, y0, clamp(x1 + across, x0 + STEP, 1), clamp(y1 + down, y0 + STEP, 1)];
}

/** Returns a function that takes the box away again. */
export function setUpKeyedBox(viewer: Viewer, take: (page: number, box: Box) => void): () => void {
  let placed: PageBox | undefined;

  function show(next?: PageBox): void {
    placed = next;
    viewer.overlays.set("keyed", next ? [{ boxes: [next], className: "mark-dragged" }] : []);
    if (next) viewer.panel(viewer.view).querySelector(".mark-dragged")?.scrollIntoView({ block: "nearest" });
  }

  function begin(): void {
    const { top, height } = viewer.stack.scroller.getBoundingClientRect();
    const sheet = viewer.stack.sheetAt(0.5);
    const [, middle] = sheet.pointOf({ clientX: 0, clientY: top + height / 2 });
    const first = { page: sheet.page, box: moved([0, 0, WIDTH, HEIGHT], (1 - WIDTH) / 2, middle - HEIGHT / 2) };
    // The skim shows only bands of a page, which the box could leave.
    if (viewer.view !== "paper") viewer.jump([first], IN_THE_WHOLE_PAPER);
    show(first);
    viewer.say("The arrows move the box, and size it with Shift. Enter takes it, and Esc cancels.");
  }

  function onKey(event: KeyboardEvent): void {
    if (!viewer.root.hasAttribute("data-dragging") || !viewer.stack || isTyping(event.target)) return;
    const direction = DIRECTIONS[event.key];
    if (placed && event.key === "Enter") take(placed.page, placed.box);
    else if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    else if (!placed) begin();
    else {
      const change = event.shiftKey ? stretched : moved;
      show({ page: placed.page, box: change(placed.box, STEP * direction[0], STEP * direction[1]) });
    }
    event.preventDefault();
  }

  viewer.onDocument("keydown", onKey, { capture: true });
  return () => show();
}
