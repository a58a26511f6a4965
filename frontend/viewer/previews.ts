// What a figure, a table or a box of the page looks like in a preview or a pin, and the tools under any preview.
import { typeset } from "../lib/math.js";
import type { Clip } from "./clips.ts";
import { make } from "./dom.js";
import { drawBox } from "./drawing.ts";
import type { PageBox } from "./places.ts";
import type { Viewer } from "./viewer.js";

// In pixels. On a page of this size, the type is about as large as that around a preview.
const [PAGE_WIDTH, PAGE_HEIGHT] = [1000, 1300];

export interface Exhibit extends PageBox {
  id: string;
  name: string;
  caption_html: string;
  picture: string;
  turn: number;
}

/** A mark with a `preview` may say what its pin is called, and which box "Clip" takes. */
export interface Previewed {
  name?: string;
  clip?: Clip;
}

export function link(href: string, text: string, outside = false): HTMLAnchorElement {
  return Object.assign(make("a", "", text), { href }, outside && { target: "_blank", rel: "noopener noreferrer" });
}

export const clipOf = ({ id, name, page, box, turn }: Exhibit): Clip => ({ page, box, name, exhibit: id, turn });

export function exhibitPreview({ id, name, caption_html, picture, page, box, turn }: Exhibit): Node[] {
  const width = Math.round(turn % 180 ? (box[3] - box[1]) * PAGE_HEIGHT : (box[2] - box[0]) * PAGE_WIDTH);
  const caption = Object.assign(make("span"), { innerHTML: caption_html });
  typeset(caption).catch(() => {});
  return [
    Object.assign(make("img"), { src: picture, alt: name, width }),
    make("p", "preview-caption", make("b", "", `${name}. `), caption),
    make("p", "preview-links", link(`#exhibit=${id}&view=paper`, `On page ${page}`)),
  ];
}

export const addressOfBox = (viewer: Viewer, { page, box }: PageBox): string =>
  `#page=${page}&box=${box}&file=${viewer.root.dataset.digest}`;

export async function boxPreview(viewer: Viewer, { page, box }: PageBox): Promise<Node[]> {
  const address = addressOfBox(viewer, { page, box });
  return [await drawBox(viewer.paper, { page, box }), make("p", "preview-links", link(address, `On page ${page}`))];
}

interface Hit extends PageBox {
  mark: Previewed;
}

/** What a pointer could preview without scrolling, from the top down. Of marks that overlap, it gets only one. */
export function previewsInView(viewer: Viewer): Hit[] {
  const frame: DOMRect | undefined = viewer.stack?.scroller.getBoundingClientRect();
  if (!frame) return [];
  const hits = new Map<Previewed, Hit>();
  for (const sheet of viewer.stack.drawn) {
    for (const { box } of viewer.overlays.previewedOn(sheet)) {
      const { x, y, width, height } = sheet.rectangleOf(box);
      const middle = { clientX: x + width / 2, clientY: y + height / 2 };
      const hit = middle.clientY > frame.top && middle.clientY < frame.bottom && viewer.overlays.at(sheet, middle);
      if (hit?.mark?.preview && !hits.has(hit.mark)) hits.set(hit.mark, { ...hit, page: sheet.page });
    }
  }
  const onOneLine = (a: Hit, b: Hit) => a.box[1] < b.box[3] && b.box[1] < a.box[3];
  return [...hits.values()].sort(
    (a, b) => a.page - b.page || (onOneLine(a, b) ? a.box[0] - b.box[0] : a.box[1] - b.box[1]),
  );
}

/** The buttons that end a preview. */
export function previewTools(viewer: Viewer, { clip }: Previewed): HTMLElement {
  const tools = viewer.part("preview-tools").content.firstElementChild.cloneNode(true);
  const clipping = tools.querySelector("[data-action=clip]");
  if (clipping && clip) clipping.value = JSON.stringify(clip);
  else clipping?.remove();
  return tools;
}
