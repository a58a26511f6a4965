// A page of the skim on a narrow screen: its own printed words, moved into lines that fit. It answers as a Sheet does.

import { clamp, cover, make } from "./dom.js";
import { intoLines, type PageText } from "./page-text.js";
import type { Paper } from "./paper.js";
import { Flow, type Stretch } from "./reflow/flow.ts";
import { blotsIn } from "./reflow/ink.ts";
import { paintFlow, textLayerOf } from "./reflow/painting.ts";
import { LEFT_OUT, type Part } from "./reflow/regions.ts";
import { height, holds, type Rect, usualSize, type Word, width } from "./reflow/shapes.ts";

export interface Band {
  page: number;
  top: number;
  bottom: number;
  parts: Part[];
  /** No earlier band shows this page, so that what belongs to no section is shown here. */
  first: boolean;
}

const BODY_PIXELS = 16;
const USUAL_POINTS = 10;
const MOST_PIXELS = 10e6;
const OPENING_PAGES = [1, 2, 3];
const WHOLE_PAGE: Rect = [0, 0, 1, 1];
// About how much room a page of ten-point type takes once it is set again, in square pixels.
const PAGE_AREA = 950_000;

const scaled = ([x0, y0, x1, y1]: Rect, x: number, y: number): Rect => [x0 * x, y0 * y, x1 * x, y1 * y];

interface Setting {
  flow: Flow;
  /** The size of the page's picture, and the width of the new lines, in that picture's pixels. */
  page: [number, number];
  measure: number;
}

export class ReflowedSheet {
  readonly reflowed = true;
  readonly element: HTMLElement = make("div", "pdf-sheet reflowed-sheet");
  readonly face: HTMLElement = make("div", "reflowed-face");
  readonly page: number;
  runs = new Map<HTMLElement, Stretch>();
  overlay: HTMLElement | null = null;
  drawnAt: number | null = null;
  zoom = 1;
  readonly #paper: Paper;
  readonly #band: Band;
  #setting?: Setting;
  #drawing?: { key: string; done: Promise<void> };

  constructor(paper: Paper, band: Band) {
    this.#paper = paper;
    this.#band = band;
    this.page = band.page;
    this.element.dataset.page = String(band.page);
    this.element.append(this.face);
    this.face.style.aspectRatio = String(360 ** 2 / (PAGE_AREA * Math.max(band.bottom - band.top, 0.1)));
  }

  shows(box: Rect): boolean {
    const { parts, top, bottom } = this.#band;
    if (this.#setting)
      return this.#setting.flow.rectsOf(scaled(box, ...this.#setting.page)).length > 0 || this.#reads(box);
    return this.#reads(box) || (holds([0, top, 1, bottom], box) && !parts.some((part) => holds(part.box, box)));
  }

  #reads(box: Rect): boolean {
    const holders = this.#band.parts.filter((part) => holds(part.box, box));
    return holders.length > 0 && holders.every(({ role }) => !LEFT_OUT.includes(role));
  }

  /** Nothing has a place here before the page has been drawn. */
  measure(): Promise<void> {
    const key = `${this.face.clientWidth} ${this.zoom}`;
    if (this.#drawing?.key !== key) this.#drawing = { key, done: this.#set(key) };
    return this.#drawing.done;
  }

  async draw(scale: number): Promise<void> {
    this.drawnAt = scale;
    await this.measure();
  }

  async #set(key: string): Promise<void> {
    const room = this.face.clientWidth;
    const [page, text, points, opening] = await Promise.all([
      this.#paper.page(this.page),
      this.#paper.text(this.page) as Promise<PageText>,
      bodySize(this.#paper),
      Promise.all(OPENING_PAGES.map((number) => this.#paper.words(number))),
    ]);
    if (!room) return;
    const size = page.getViewport({ scale: 1 });
    // The zoom is shared with the whole pages, which need far more of it.
    const shown = (BODY_PIXELS * Math.sqrt(this.zoom)) / points;
    const scale = Math.min(
      shown * clamp(devicePixelRatio, 2, 2.5),
      Math.sqrt(MOST_PIXELS / (size.width * size.height)),
    );
    // A marker's stroke or a scribble that came with the file would tie words and lines together.
    const { canvas: picture, task } = this.#paper.draw(page, WHOLE_PAGE, scale, { annotated: false });
    await task.promise;
    const pixels = picture.getContext("2d")?.getImageData(0, 0, picture.width, picture.height);
    if (this.#drawing?.key !== key || !pixels) return;

    const inPixels = (box: Rect) => scaled(box, pixels.width, pixels.height);
    const { top, bottom, parts, first } = this.#band;
    const measure = Math.floor((room * scale) / shown);
    const printed = {
      blots: blotsIn(pixels),
      words: wordsOf(text, pixels.width, pixels.height),
      text: [text.text, ...opening].join("\n"),
      parts: parts.map(({ role, box }) => ({ role, box: inPixels(box) })),
      band: inPixels([0, top, 1, first ? bottom : top]),
      em: points * scale,
    };
    const flow = new Flow(printed, measure);
    const canvas = paintFlow(flow, picture, measure);
    picture.width = picture.height = 0;

    this.#clear();
    this.#setting = { flow, measure, page: [pixels.width, pixels.height] };
    this.#resize(measure / Math.max(flow.depth, 1));
    const { layer, spans } = textLayerOf(flow, text.text, measure);
    this.runs = spans;
    this.overlay = make("div", "sheet-marks");
    this.face.append(cover(canvas, WHOLE_PAGE), this.overlay as HTMLElement, layer);
    this.element.dataset.drawn = "";
  }

  /** Takes its true height without moving what the reader is looking at. */
  #resize(ratio: number): void {
    const before = this.face.getBoundingClientRect();
    this.face.style.aspectRatio = String(ratio);
    const scroller = this.element.closest(".viewer-scroll");
    if (!scroller || !before.height) return;
    const passed = clamp((scroller.getBoundingClientRect().top - before.top) / before.height, 0, 1);
    const after = this.face.getBoundingClientRect();
    scroller.scrollTop += after.top - before.top + passed * (after.height - before.height);
  }

  #clear(): void {
    for (const canvas of this.face.querySelectorAll("canvas")) canvas.width = canvas.height = 0;
    this.face.replaceChildren();
    this.runs.clear();
  }

  release(): void {
    if (this.drawnAt === null) return;
    this.drawnAt = this.overlay = null;
    this.#drawing = undefined;
    this.#clear();
    delete this.element.dataset.drawn;
  }

  /** The parts of the face that show a box of the page. */
  coversOf(box: Rect): Rect[] {
    if (!this.#setting) return [];
    const { flow, page, measure } = this.#setting;
    return flow.rectsOf(scaled(box, ...page)).map((rect) => scaled(rect, 1 / measure, 1 / flow.depth));
  }

  /** The printed lines of a stretch of the page's string. */
  boxesOf(_: PageText, start: number, end: number): Rect[] {
    const [across, down] = this.#setting?.page ?? [1, 1];
    const within = [...this.runs.values()].filter((run) => run.end > start && run.start < end);
    return intoLines(
      within.map(({ printed, ...run }) => {
        const at = (offset: number) =>
          printed[0] + width(printed) * clamp((offset - run.start) / (run.end - run.start), 0, 1);
        return scaled([at(start), printed[1], at(end), printed[3]], 1 / across, 1 / down);
      }),
    );
  }

  pointOf({ clientX, clientY }: { clientX: number; clientY: number }): [number, number] {
    if (!this.#setting) return [-1, -1];
    const { flow, page, measure } = this.#setting;
    const face = this.face.getBoundingClientRect();
    const unit = measure / face.width;
    const point = flow.printedAt((clientX - face.left) * unit, (clientY - face.top) * unit, (BODY_PIXELS / 3) * unit);
    return point ? [point[0] / page[0], point[1] / page[1]] : [-1, -1];
  }

  rectangleOf(box: Rect): DOMRect {
    const face = this.face.getBoundingClientRect();
    if (!this.#setting) return face;
    const { flow, page, measure } = this.#setting;
    const frame = scaled(flow.frameOf(scaled(box, ...page)), face.width / measure, face.width / measure);
    return new DOMRect(face.left + frame[0], face.top + frame[1], width(frame), height(frame));
  }
}

function wordsOf(text: PageText, across: number, down: number): Word[] {
  return text.words().map(({ box, baseline, size, ...word }) => ({
    ...word,
    rect: scaled(box as Rect, across, down),
    baseline: baseline * down,
    size: size * down,
  }));
}

const bodySizes = new WeakMap<Paper, Promise<number>>();

/** In points. The first page alone may be all title and abstract. */
function bodySize(paper: Paper): Promise<number> {
  async function measure(): Promise<number> {
    const numbers = OPENING_PAGES.filter((number) => number <= paper.pages);
    const texts = await Promise.allSettled<PageText>(numbers.map((number) => paper.text(number)));
    const words = texts.flatMap((text) =>
      text.status === "fulfilled" ? wordsOf(text.value, 1, text.value.viewport.height) : [],
    );
    return usualSize(words) || USUAL_POINTS;
  }
  const size = bodySizes.get(paper) ?? measure();
  bodySizes.set(paper, size);
  return size;
}
