// The notice over a PDF that cannot be read as it should. It offers another upload.
import { remembered } from "./dom.js";

const DAMAGED = "This PDF is damaged";
const FAULTS: Record<string, string> = {
  PasswordException: "This PDF is locked with a password.",
  InvalidPDFException: `${DAMAGED}, and cannot be opened.`,
  UnknownErrorException: `${DAMAGED}, and cannot be opened.`,
};

const partOf = (root: HTMLElement, name: string) => root.querySelector(`[data-part=${name}]`) as HTMLElement;

/** A notice that the reader closed stays closed for this file, unless nothing at all can be shown. */
export function setUpTrouble(root: HTMLElement): void {
  const memory = remembered(`trouble:${root.dataset.memory}`);
  const [notice, words] = [partOf(root, "trouble"), partOf(root, "trouble-words")];
  if (memory.get("closed") === words.textContent) notice.hidden = true;
  partOf(root, "trouble-close").addEventListener("click", () => {
    memory.set("closed", words.textContent);
    notice.hidden = true;
  });
  root.addEventListener("sheet:fault", (event) => {
    const sentence = `${DAMAGED}: page ${(event as CustomEvent<number>).detail} cannot be drawn.`;
    if (words.textContent?.startsWith(DAMAGED) || memory.get("closed") === sentence) return;
    words.textContent = sentence;
    notice.hidden = false;
  });
}

export function cannotOpen(root: HTMLElement, error: Error): void {
  partOf(root, "trouble-words").textContent =
    FAULTS[error.name] ?? "The PDF could not be loaded. Reload the page to try again.";
  partOf(root, "trouble").hidden = false;
  root.dataset.state = "failed";
}

export function isBlank(canvas: HTMLCanvasElement): boolean {
  const { buffer } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? {};
  const pixels = new Uint32Array(buffer ?? new ArrayBuffer(0));
  return pixels.every((pixel) => pixel === pixels[0]);
}
