// A clip stands in its text before the server has its picture. Meanwhile the page shows one that it drew itself.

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
