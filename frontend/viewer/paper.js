// The open PDF: its pages, their text, and the places of quotations in it.

import { locate } from "./matching.js";
import { PageText } from "./page-text.js";

const FETCHED_WHOLE_UP_TO = 4 * 2 ** 20;
const LETTER = { width: 612, height: 792, userUnit: 1 };
const PAGES_OF_GEOMETRY_KEPT = 40;

export async function openPaper({ url, size, workerUrl }, signal) {
  // The worker is the slowest part to start, so it starts while the library is still loading.
  const worker = new Worker(workerUrl, { type: "module" });
  signal.addEventListener("abort", () => worker.terminate());
  const pdfjs = await import("pdfjs-dist/legacy/build/pdf.mjs");
  const assets = new URL(".", new URL(workerUrl, location.href)).href;
  const inRanges = !(size <= FETCHED_WHOLE_UP_TO);
  const task = pdfjs.getDocument({
    url,
    worker: new pdfjs.PDFWorker({ port: worker }),
    cMapUrl: `${assets}cmaps/`,
    standardFontDataUrl: `${assets}standard_fonts/`,
    iccUrl: `${assets}iccs/`,
    wasmUrl: `${assets}wasm/`,
    disableAutoFetch: inRanges,
    disableStream: inRanges,
    rangeChunkSize: 2 ** 17,
    verbosity: pdfjs.VerbosityLevel.ERRORS,
  });
  const file = await task.promise;
  // A damaged first page is no reason not to show the others.
  return new Paper(pdfjs, file, await file.getPage(1).then((page) => page.getViewport({ scale: 1 }), () => LETTER));
}

export class Paper {
  #geometry = new Map();
  #words = new Map();

  constructor(pdfjs, file, firstViewport) {
    this.pdfjs = pdfjs;
    this.file = file;
    this.pages = file.numPages;
    this.usualSize = firstViewport;
  }

  page(number) {
    return this.file.getPage(number);
  }

  text(number) {
    const text = this.#geometry.get(number) ?? this.#read(number);
    this.#geometry.delete(number);
    this.#geometry.set(number, text);
    if (this.#geometry.size > PAGES_OF_GEOMETRY_KEPT) this.#geometry.delete(this.#geometry.keys().next().value);
    return text;
  }

  async #read(number) {
    const page = await this.page(number);
    return new PageText(await page.getTextContent(), page.getViewport({ scale: 1 }));
  }

  /** A page's bare string, small enough to keep for every page. One that can't be read has no words. */
  async words(number) {
    if (number > this.pages) return "";
    if (!this.#words.has(number)) this.#words.set(number, await this.text(number).then(({ text }) => text, () => ""));
    return this.#words.get(number);
  }

  /** [{page, box}] for a stretch of one page's string. */
  async boxes(page, { start, end }) {
    return (await this.text(page)).boxes(start, end).map((box) => ({ page, box }));
  }

  /** [{page, box}] for a quotation, looking first near the page where it once stood; empty if it is gone. */
  async locate(place) {
    const distance = (page) => Math.abs(page - (place.page ?? 1));
    const pages = Array.from({ length: this.pages }, (_, index) => index + 1).sort((a, b) => distance(a) - distance(b));
    let best = null;
    for (const page of pages) {
      const found = locate(place, await this.words(page), await this.words(page + 1));
      if (found && found.score > (best?.score ?? 0)) best = { ...found, page };
      if (found?.exact) break;
    }
    const spans = best?.spans ?? [];
    return (await Promise.all(spans.map((span) => this.boxes(best.page + Number(span.overleaf), span)))).flat();
  }

  /** Where one of the file's own links or bookmarks leads, as {page, box}; null if nowhere. */
  async destination(target) {
    const explicit = typeof target === "string" ? await this.file.getDestination(target) : target;
    if (!explicit) return null;
    const [reference, { name }, ...numbers] = explicit;
    const index = Number.isInteger(reference) ? reference : await this.file.getPageIndex(reference);
    const viewport = (await this.page(index + 1)).getViewport({ scale: 1 });
    const [left, top] = { XYZ: numbers, FitH: [0, numbers[0]], FitBH: [0, numbers[0]], FitR: [numbers[0], numbers[3]] }[name] ?? [];
    const [x, y] = top == null ? [0, 0] : viewport.convertToViewportPoint(left ?? 0, top);
    const corner = [x / viewport.width, y / viewport.height];
    return { page: index + 1, box: [...corner, ...corner] };
  }

  /** Draws a box of a page, `scale` canvas pixels to the point. */
  draw(page, [x0, y0, x1, y1], scale, { annotated = true } = {}) {
    const { width, height } = page.getViewport({ scale });
    const canvas = document.createElement("canvas");
    canvas.width = Math.max(1, Math.round(width * (x1 - x0)));
    canvas.height = Math.max(1, Math.round(height * (y1 - y0)));
    const viewport = page.getViewport({ scale, offsetX: -width * x0, offsetY: -height * y0 });
    const annotationMode = this.pdfjs.AnnotationMode[annotated ? "ENABLE" : "DISABLE"];
    return { canvas, task: page.render({ canvas, viewport, annotationMode }) };
  }
}
