// Clipping a box of the paper into a text, and the way back from there.
// The picture gets its address here, so the text has it at once. The outbox asks the server to draw it.
import { standIn } from "../editor/pictures.ts";
import { post } from "../keeping/outbox.ts";
import { NO_ID } from "./card.ts";
import { type Clip, markdownOf, naturalSize } from "./clip-markdown.ts";
import { drawBox, turned, turnOf } from "./drawing.ts";
import { newId, type PageBox } from "./places.ts";
import { areaPlace } from "./selection.js";
import type { Viewer } from "./viewer.js";

export type { Clip };

/** Puts a picture of the box into the text that is open, or else into the paper's notes. */
export async function clipIntoText(viewer: Viewer, clip: Clip): Promise<void> {
  const { paper } = viewer;
  const { clip: url, attachment, read, digest, file, scope, paperTitle } = viewer.root.dataset;
  const { page, box } = clip;
  const [sheet, place, turn] = await Promise.all([
    paper.page(page),
    areaPlace(paper, page, box),
    clip.turn || turnOf(paper, clip),
  ]);
  const size = naturalSize(box, sheet.getViewport({ scale: 1 }));
  const id = newId();
  const picture = { address: attachment.replace(NO_ID, id), width: turn % 180 ? size.height : size.width };
  const drawn = drawBox(paper, clip).then((canvas) => turned(canvas, turn).toDataURL());
  standIn(
    picture.address,
    drawn.catch(() => picture.address),
  );

  // The picture belongs to the reading or note that takes it, and is seen by whoever may see that.
  function markdown(editor: HTMLElement): string {
    const taker = editor.dataset.scope;
    const selection = JSON.stringify({ area: true, boxes: [{ page, box }], file });
    post(url.replace(NO_ID, taker), { id, selection, width: `${size.width}`, turn: `${turn}` });
    const origin = { paper: read, file: digest, words: place.quote };
    return markdownOf(clip, origin, picture, taker === scope ? "" : paperTitle);
  }
  const detail = { markdown, orInNotes: true, part: /^tab/i.test(clip.name ?? "") ? "results" : "idea" };
  if (document.dispatchEvent(new CustomEvent("text:insert", { detail, cancelable: true }))) {
    viewer.say("Open a text beside the paper first, then clip.");
  }
}

/** A button with `data-action="clip"` holds its clip as JSON in its value. */
export function setUpClips(viewer: Viewer): void {
  viewer.action("clip", ({ value }: HTMLButtonElement) => clipIntoText(viewer, JSON.parse(value)));
}

/** Follows a clip's link. In another version of the paper, it looks for the figure or the words. */
export async function goToClip(viewer: Viewer, link: URLSearchParams, exhibits: (PageBox & { id: string })[]) {
  const page = Number.parseInt(link.get("page") ?? "", 10) || 1;
  const box = link.get("box")?.split(",").map(Number) ?? [];
  if (box.length !== 4 || !box.every(Number.isFinite)) return viewer.jumpToPage(page);
  if (link.get("file") === viewer.root.dataset.digest) return viewer.jump([{ page, box }]);
  const quote = link.get("quote");
  const found = quote
    ? await viewer.paper.locate({ quote, page })
    : exhibits.filter(({ id }) => id === link.get("exhibit"));
  await (found.length ? viewer.jump(found) : viewer.jumpToPage(page));
  const guess = found.length ? "This looks like its place." : `It was on page ${page} there.`;
  viewer.say(`That was clipped from another version of the paper. ${guess}`);
}
