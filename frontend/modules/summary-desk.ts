// The summary's panel: its tools speak to its editor, and its checks and offer keep up with the reading.
import { part } from "../desk/parts.ts";
import { whenReady } from "../editor/inserting.ts";
import { Drawers } from "../summary/drawers.ts";
import { followServer } from "../summary/following.ts";

/** A finding about a whole part names its heading, where the next key would spoil it. */
function lineToWriteOn(editor: HTMLElement, line: number): number {
  const lines: string[] = Reflect.get(editor, "markdown").split("\n");
  return lines[line - 1]?.startsWith("#") && lines[line]?.trim() === "" ? line + 1 : line;
}

export default async function (desk: HTMLElement): Promise<void> {
  const [text, preview, toggle] = [
    part(desk, "#summary-text"),
    part(desk, "#summary-preview"),
    part(desk, "[data-preview-toggle]"),
  ];
  const [checks, offer, editor] = [part(desk, "#summary-checks"), part(desk, "#summary-offer"), part(text, ".editor")];
  const top = part(desk, ".summary-top");
  const drawers = new Drawers(top);
  new ResizeObserver(() => text.style.setProperty("--tools-height", `${top.offsetHeight}px`)).observe(top);

  function showPreview(shown: boolean): void {
    [text.hidden, preview.hidden, toggle.ariaPressed] = [shown, !shown, String(shown)];
    if (shown) preview.dispatchEvent(new Event("summary:unfolded"));
  }

  function tellEditor(name: string, detail: object): void {
    showPreview(false);
    editor.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  }

  function openUse(): void {
    part<HTMLDetailsElement>(desk, "#use").open = true;
    drawers.foldUp();
    part(desk, "#use input").focus();
  }

  desk.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    const { line, insert, fold } = button?.dataset ?? {};
    if (button === toggle) showPreview(!text.hidden);
    if (fold) openUse();
    if (line) tellEditor("text:goto", { line: lineToWriteOn(editor, Number(line)) });
    if (insert) {
      drawers.foldUp();
      tellEditor("text:insert", { markdown: insert });
    }
  });
  // A quotation needs the text, so it ends the preview before an editor is chosen for it.
  addEventListener("text:insert", () => desk.checkVisibility() && showPreview(false), true);
  // The button that dismissed a finding goes with it.
  checks.addEventListener("htmx:afterSwap", (event) => {
    if ((event as CustomEvent).detail.requestConfig.verb === "post") checks.focus({ preventScroll: true });
  });

  await whenReady(editor);
  followServer(desk, editor, (sender, line) => {
    const paste = part<HTMLFormElement>(desk, "#summary-paste");
    if (paste.contains(sender)) {
      paste.reset();
      drawers.foldUp();
    }
    tellEditor("text:goto", { line });
  });

  const check = () => checks.dispatchEvent(new Event("summary:check"));
  const refresh = () => desk.checkVisibility() && offer.dispatchEvent(new Event("summary:stale"));
  function changed(): void {
    part(desk, "[data-once-written]").hidden = false;
    if (!preview.hidden) showPreview(true);
    check();
  }

  let wasEmpty = editor.classList.contains("is-empty");
  desk.addEventListener("text:saved", (event) => {
    const isEmpty = event.target === editor ? !(event as CustomEvent).detail.body.trim() : wasEmpty;
    if (isEmpty !== wasEmpty) refresh();
    wasEmpty = isEmpty;
    changed();
  });
  document.addEventListener("summary:changed", changed);
  for (const name of ["highlights:changed", "exhibits:changed", "summary:offer-changed"])
    document.addEventListener(name, refresh);
  const panel = desk.closest(".panel") ?? desk;
  panel.addEventListener("panel:shown", () => {
    if (!preview.hidden) showPreview(true);
    refresh();
    // An embedded table may have been edited meanwhile.
    check();
  });
  // Why the summary could not be finished is said until the writer acts on it.
  for (const name of ["change", "text:saved"]) {
    panel.addEventListener(name, () => part(panel, "#summary-unfinished").replaceChildren());
  }
  desk.dataset.ready = "";
}
