// A clip stands in its text before the server has its picture. Meanwhile the page shows one that it drew itself.
import type { Surface } from "./surface.ts";

const CLIP = /\[!\[[^\]]*\]\(\/attachments\/([0-9a-f-]{36})\/\)\]\((\S+) "([^"]*)"\)/g;
const standIns = new Map<string, Promise<string>>();

/** `source` resolves to an address in this page, which is shown wherever `address` is not there yet. */
export function standIn(address: string, source: Promise<string>): void {
  standIns.set(address, source);
}

export function pictureAt(address: string): HTMLImageElement {
  const picture = Object.assign(new Image(), { alt: "" });
  (standIns.get(address) ?? Promise.resolve(address)).then((source) => {
    picture.src = source;
  });
  return picture;
}

/** A clip that the server refuses has no picture, so only its link stays in the text. */
export function unlinkRefusedClips(editor: HTMLElement, surface: Surface): void {
  document.addEventListener("outbox:refused", (event) => {
    const clips = editor.isConnected ? [...surface.input.read().matchAll(CLIP)] : [];
    const changes = clips
      .filter(([, id]) => id === (event as CustomEvent).detail.id)
      .map(({ 0: clip, 2: place, 3: caption, index }) => ({
        from: index,
        to: index + clip.length,
        insert: `[${caption}](${place})`,
      }));
    if (changes.length) surface.input.amend(changes);
  });
}

document.addEventListener(
  "error",
  async ({ target }) => {
    if (!(target instanceof HTMLImageElement)) return;
    const address = target.getAttribute("src") ?? "";
    const source = await standIns.get(address);
    if (source && source !== address) target.src = source;
  },
  true,
);
