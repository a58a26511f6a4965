// What the reader keeps in view under the paper. The pins take their room from the pages, so they cover nothing.
// This browser remembers them, for each reading and file.
import { Drawer } from "../lib/drawer.ts";
import { typeset } from "../lib/math.js";
import { clamp, make } from "./dom.js";
import { drawBox } from "./drawing.ts";
import type { Viewer } from "./viewer.js";

interface Pin {
  name: string;
  html: string;
}

interface Board {
  pins: Pin[];
  /** The most that the pins take of the pane's height, in percent. */
  height: number;
  folded: boolean;
}

const EMPTY: Board = { pins: [], height: 38, folded: false };
const MOST_PINS = 6;
const [LOWEST, HIGHEST] = [15, 75];
const STEPS: Record<string, number> = { ArrowUp: 5, ArrowDown: -5 };

/** Pins a copy of what a preview shows, or unpins it if it is there. Its links and `data-action` buttons still work. */
export function pin(viewer: Viewer, name: string, content: Node[]): void {
  viewer.emit("pin:toggled", { name, html: storable(content) });
}

/** Kept small, since unsent words wait in the same storage. */
function storable(content: Node[]): string {
  const copy: HTMLElement = make("div", "", ...content.map((node) => node.cloneNode(true)));
  const originals = content.flatMap((node) =>
    node instanceof HTMLCanvasElement ? [node] : node instanceof Element ? [...node.querySelectorAll("canvas")] : [],
  );
  copy.querySelectorAll("canvas").forEach((canvas, index) => {
    if (canvas.dataset.drawn) return;
    canvas.replaceWith(Object.assign(new Image(), { src: originals[index]?.toDataURL("image/webp"), alt: "" }));
  });
  for (const formula of copy.querySelectorAll<HTMLElement>(".math[data-tex]")) {
    formula.textContent = formula.dataset.tex ?? "";
    delete formula.dataset.tex;
  }
  // A control that posts would go stale, and a key belongs to what is pointed at.
  for (const passing of copy.querySelectorAll("form, [hx-post], [hx-get], kbd"))
    (passing.closest("label") ?? passing).remove();
  for (const element of copy.querySelectorAll("*")) {
    for (const name of ["id", "data-key", "data-part"]) element.removeAttribute(name);
  }
  return copy.innerHTML;
}

export function setUpPins(viewer: Viewer): void {
  const part = (name: string): HTMLElement => viewer.part(name);
  const [dock, list, edge, fold] = [part("pins"), part("pin-list"), part("pin-edge"), part("pin-fold")];
  const drawer = new Drawer<Board>("pins");
  const key: string = viewer.root.dataset.memory;
  const shown = new Map<string, HTMLElement>();
  let board = drawer.get(key) ?? EMPTY;

  function change(changes: Partial<Board>): void {
    board = { ...board, ...changes };
    if (board.pins.length) drawer.put(key, board);
    else drawer.remove(key);
    show();
  }

  function unpin({ html }: Pin): void {
    const hadFocus = dock.contains(document.activeElement);
    change({ pins: board.pins.filter((each) => each.html !== html) });
    if (hadFocus) (board.pins.length ? fold : viewer).focus();
  }

  function elementOf(pinned: Pin): HTMLElement {
    const element = (part("blank-pin") as HTMLTemplateElement).content.firstElementChild?.cloneNode(
      true,
    ) as HTMLElement;
    const inner = (selector: string) => element.querySelector(selector) as HTMLElement;
    const body = inner(".pin-body");
    inner(".pin-name").textContent = body.ariaLabel = pinned.name;
    inner("button").ariaLabel = `Unpin ${pinned.name}`;
    inner("button").addEventListener("click", () => unpin(pinned));
    body.innerHTML = pinned.html;
    typeset(body);
    for (const canvas of body.querySelectorAll("canvas")) {
      drawBox(viewer.paper, JSON.parse(canvas.dataset.drawn ?? "")).then(
        (drawn) => canvas.replaceWith(drawn),
        () => canvas.replaceWith(make("p", "", "This part of the page cannot be drawn.")),
      );
    }
    return element;
  }

  function show(): void {
    for (const [html, element] of shown) {
      if (board.pins.some((each) => each.html === html)) continue;
      element.remove();
      shown.delete(html);
    }
    for (const pinned of board.pins.filter(({ html }) => !shown.has(html))) {
      shown.set(pinned.html, list.appendChild(elementOf(pinned)));
    }
    dock.hidden = !board.pins.length;
    dock.style.setProperty("--pins-height", `${board.height}%`);
    dock.toggleAttribute("data-folded", board.folded);
    edge.ariaValueNow = `${board.height}`;
    fold.ariaExpanded = `${!board.folded}`;
    fold.ariaLabel = fold.title = board.folded ? "Unfold the pins" : "Fold the pins";
  }

  viewer.on("pin:toggled", ({ detail: pinned }: CustomEvent<Pin>) => {
    const isThere = shown.has(pinned.html);
    if (isThere && !board.folded) return unpin(pinned);
    if (!isThere && board.pins.length >= MOST_PINS) {
      return viewer.say(`Up to ${MOST_PINS} things can be pinned. Unpin one first.`);
    }
    change({ pins: isThere ? board.pins : [...board.pins, pinned], folded: false });
    list.scrollLeft = shown.get(pinned.html)?.offsetLeft ?? 0;
  });
  viewer.action("fold-pins", () => change({ folded: !board.folded }));

  const resize = (height: number) => change({ height: Math.round(clamp(height, LOWEST, HIGHEST)) });
  edge.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    edge.setPointerCapture(event.pointerId);
  });
  edge.addEventListener("pointermove", ({ pointerId, clientY }) => {
    const { bottom, height } = viewer.root.getBoundingClientRect();
    if (edge.hasPointerCapture(pointerId)) resize((100 * (bottom - clientY)) / height);
  });
  edge.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    // Pins take no more than they need, which may be less than they are allowed.
    resize(step + (step > 0 ? board.height : (100 * dock.offsetHeight) / viewer.root.offsetHeight));
  });

  function followOtherTab(event: StorageEvent): void {
    if (event.key !== drawer.prefix + key) return;
    board = drawer.get(key) ?? EMPTY;
    show();
  }
  addEventListener("storage", followOtherTab, { signal: viewer.signal });
  // The pane's notices stand above the pins.
  new ResizeObserver(() => viewer.root.style.setProperty("--pins-taken", `${dock.offsetHeight}px`)).observe(dock);
  show();
}
