// The menu of what a selection can become. The buttons that post with htmx send the place along as JSON.
import { copy } from "../lib/clipboard.ts";
import { isTyping } from "../lib/keys.js";
import { clipIntoText } from "./clips.ts";
import { Floating } from "./floating.js";
import type { Highlights } from "./highlights.ts";
import type { PaperMaths } from "./maths/paper-maths.ts";
import { asTex, writtenOut } from "./maths/pieces.ts";
import { pin } from "./pins.ts";
import { footOf, type Hedge, type PageBox, type Place } from "./places.ts";
import { boxPreview } from "./previews.ts";
import { quote } from "./quoting.ts";
import { areaPlace, selectedPlace } from "./selection.js";
import type { Viewer } from "./viewer.js";

/** Returns a function that offers the menu for a dragged box. `exhibits` are those known so far. */
export function setUpMenu(viewer: Viewer, highlights: Highlights, maths: PaperMaths, exhibits: () => unknown[]) {
  const menu = new Floating(viewer, "menu");
  const form: HTMLFormElement = menu.element;
  const field = form.elements.namedItem("selection") as HTMLInputElement;
  const keyed = [...form.querySelectorAll<HTMLElement>("[data-key]")];
  let place: Place | undefined;
  let fromSelection = false;
  let dragging = false;
  let pressingMenu = false;
  let byTouch = false;
  let turn = 0;

  function unfold(name: string): void {
    for (const fold of form.querySelectorAll<HTMLElement>("[data-fold]")) fold.hidden = fold.dataset.fold !== name;
    for (const button of form.querySelectorAll<HTMLButtonElement>("[data-action=unfold-menu]")) {
      button.ariaExpanded = String(button.value === name);
    }
  }

  function nameWhereQuotesGo(): void {
    const { panel = "", pass } = document.querySelector<HTMLElement>(".panel:not([hidden])")?.dataset ?? {};
    const where = pass ? `pass ${pass}` : ["summary", "notes"].find((name) => name === panel);
    viewer.part("quote")?.replaceChildren(where ? `Quote in ${where}` : "Quote");
    viewer.part("clip")?.replaceChildren(where ? `Clip into ${where}` : "Clip");
  }

  function open(offered: Place, hedge = ""): void {
    place = offered;
    const { area, boxes } = offered;
    field.value = JSON.stringify({ ...offered, page: boxes[0]?.page, file: viewer.root.dataset.file });
    form.dataset.for = area ? "area" : hedge ? "hedge" : boxes.length === 1 ? "line" : "text";
    form.dataset.suggests = hedge;
    form.toggleAttribute("data-tex", Boolean(offered.pieces?.some((piece) => "tex" in piece)));
    viewer.part("suggestion").textContent = hedge;
    nameWhereQuotesGo();
    fromSelection = !area && !hedge;
    unfold(hedge ? "claim" : "");
    // The list of keys names the folded ones too, but only while there is a selection. Quoting a box without maths clips it.
    for (const button of keyed)
      button.toggleAttribute("data-key-hidden", button.matches("[data-fold] *, [data-key=q]"));
    viewer.overlays.set("offer", fromSelection ? [] : [{ boxes, className: area ? "mark-dragged" : "mark-offered" }]);
    viewer.emit("viewer:menu");
    menu.open(footOf(boxes), { docked: byTouch });
  }

  function close(): void {
    turn++;
    place = undefined;
    for (const button of keyed) button.removeAttribute("data-key-hidden");
    menu.close();
    viewer.overlays.set("offer", []);
  }

  function dismiss(): void {
    if (!menu.isOpen) return;
    if (form.contains(document.activeElement)) viewer.focus();
    close();
    if (fromSelection) getSelection()?.removeAllRanges();
  }

  async function followSelection(): Promise<void> {
    if (dragging) return;
    const mine = ++turn;
    const words = await selectedPlace(viewer, exhibits());
    const selected = words && (await maths.within(words));
    if (mine !== turn) return;
    if (selected) open(selected);
    else if (fromSelection && menu.isOpen && !pressingMenu && !form.contains(document.activeElement)) close();
  }

  /** The place on offer, unless it is too long to be stored. The menu is closed. */
  function take(): Place | undefined {
    const taken = place;
    const [characters, lines] = [Number(form.dataset.mostCharacters), Number(form.dataset.mostLines)];
    if (taken && !taken.area && (taken.quote.length > characters || taken.boxes.length > lines)) {
      viewer.say(`A highlight holds up to ${characters.toLocaleString("en")} characters. Select less.`);
      return undefined;
    }
    dismiss();
    return taken;
  }

  viewer.action("mark", ({ value: kind }: HTMLButtonElement) => {
    const taken = take();
    if (!taken) return;
    highlights.card.open(highlights.mark(taken, kind), { stored: false });
    // A phone's keyboard covers the paper, and only a doubt nearly always needs words.
    if (!byTouch || kind === "doubt") highlights.card.comment();
  });
  viewer.action("quote", async () => {
    const taken = take();
    if (!taken) return;
    await maths.load();
    await quote(viewer, highlights, await maths.within(taken));
  });
  viewer.action("clip-area", () => {
    const taken = take();
    if (taken) clipIntoText(viewer, footOf(taken.boxes));
  });
  viewer.action("copy-tex", () => {
    const pieces = take()?.pieces;
    if (pieces) copy(asTex(pieces));
  });
  viewer.action("pin-area", async () => {
    const box = take()?.boxes[0];
    if (box) pin(viewer, `From page ${box.page}`, await boxPreview(viewer, box));
  });
  viewer.action("unfold-menu", (button: HTMLButtonElement) =>
    unfold(button.ariaExpanded === "true" ? "" : button.value),
  );

  viewer.on("pointerdown", (event: PointerEvent) => {
    // On some phones a tap on the menu clears the selection before it counts as a click.
    pressingMenu = form.contains(event.target as Node);
    if (pressingMenu) return;
    byTouch = event.pointerType === "touch";
    // A finger that scrolls or moves a handle leaves the selection as it is.
    if (!(byTouch && fromSelection && !getSelection()?.isCollapsed)) close();
    dragging = event.pointerType === "mouse" && Boolean(viewer.sheetUnder(event));
    viewer.root.toggleAttribute("data-selecting", dragging);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    viewer.onDocument(type, () => {
      if (!dragging) return;
      dragging = false;
      viewer.root.removeAttribute("data-selecting");
      followSelection();
    });
  }
  viewer.onDocument("pointerdown", ({ target }: PointerEvent) => {
    pressingMenu = form.contains(target as Node);
  });
  viewer.onDocument("selectionchange", followSelection);
  // While the menu is open, its keys come before the desk's.
  const onKey = (event: KeyboardEvent) => {
    if (!menu.isOpen) return;
    if (event.key === "Escape") return dismiss();
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isTyping(event.target)) return;
    const button = keyed.find((each) => each.dataset.key === event.key);
    if (!button || !(button.checkVisibility() || "keyHidden" in button.dataset)) return;
    event.preventDefault();
    button.click();
  };
  viewer.onDocument("keydown", onKey, { capture: true });
  viewer.on("viewer:view", close);
  viewer.on("maths:loaded", () => fromSelection && menu.isOpen && followSelection());
  viewer.on("hedge:chosen", async ({ detail: { sentence, boxes, kind } }: CustomEvent<Hedge>) => {
    open(await maths.within({ quote: sentence, prefix: "", suffix: "", area: false, boxes }), kind);
  });
  viewer.on("copy", (event: ClipboardEvent) => {
    if (!place || !fromSelection) return;
    event.clipboardData?.setData("text/plain", place.pieces?.length ? writtenOut(place.pieces, String) : place.quote);
    event.preventDefault();
  });
  form.addEventListener("mousedown", (event) => {
    if ((event.target as Element).closest("button")) event.preventDefault();
  });
  // After a failure the selection stays, so that the reader can try again.
  form.addEventListener("htmx:afterRequest", (event) => (event as CustomEvent).detail.successful && dismiss());

  return async (page: number, box: PageBox["box"]) =>
    open(await maths.within((await areaPlace(viewer.paper, page, box)) as Place));
}
