// Takes a place of the paper into the text that is open.
import { clipIntoText } from "./clips.ts";
import type { Highlights } from "./highlights.ts";
import { typesetTex } from "./maths/showing.ts";
import { footOf, type Highlight, type Place, quotationOf } from "./places.ts";
import type { Viewer } from "./viewer.js";

/** A box without maths is taken as a picture, and so is an equation that cannot be typeset. */
async function isPicture({ area, equation, pieces = [] }: Place): Promise<boolean> {
  const [only] = pieces;
  if (!only) return area || Boolean(equation);
  return pieces.length === 1 && "tex" in only && only.displayed && !(await typesetTex(only.tex, true));
}

/** `known` is a highlight that the link back can lead to. */
export async function quote(viewer: Viewer, highlights: Highlights, place: Place, known?: Highlight): Promise<void> {
  if (await isPicture(place)) {
    return clipIntoText(viewer, { ...footOf(place.boxes), name: place.equation ? `Equation ${place.equation}` : "" });
  }
  const address = highlights.addressOf(known ?? highlights.mark(place, "quote"));
  const markdown = quotationOf(place, address, viewer.root.dataset.authors);
  const { pieces = [] } = place;
  const hasDisplay = pieces.some((piece) => "tex" in piece && piece.displayed);
  const detail = { markdown, orInNotes: pieces.length > 0, part: hasDisplay ? "idea" : undefined };
  if (!document.dispatchEvent(new CustomEvent("text:insert", { detail, cancelable: true }))) return;
  try {
    await navigator.clipboard.writeText(markdown);
    viewer.say("No text is open, so the quotation was copied.");
  } catch {
    viewer.say("Open a text beside the paper first, then quote.");
  }
}
