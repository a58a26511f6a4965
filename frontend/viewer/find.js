import { occurrences } from "./matching.js";
import { scriptSteps } from "./scripts.ts";

const MOST_HITS = 2000;

export function openFindBar(root) {
  root.querySelector("[data-part=find]").hidden = false;
  const input = root.querySelector("[data-part=find-words]");
  input.focus();
  input.select();
}

/** Wires the find bar, and returns a function that searches for given words. */
export function setUpFind(viewer) {
  const [bar, input, count] = ["find", "find-words", "find-count"].map(viewer.part);
  const switches = [...bar.querySelectorAll("[data-action=find-option]")];
  let hits = [];
  let current = 0;
  let latest = 0;
  let typing;

  async function mark() {
    const pages = new Set([hits[current]?.page, ...viewer.drawnSheets().map(({ page }) => page)]);
    const nearby = hits.filter(({ page }) => pages.has(page));
    for (const hit of nearby) hit.boxes ??= await viewer.paper.boxes(hit.page, hit);
    const marks = hits.flatMap((hit, index) =>
      hit.boxes ? [{ boxes: hit.boxes, className: index === current ? "mark-found mark-current" : "mark-found" }] : [],
    );
    viewer.overlays.set("find", marks);
  }

  function tell(searching = false) {
    const more = searching || hits.length >= MOST_HITS ? "+" : "";
    count.textContent = hits.length ? `${current + 1} of ${hits.length}${more}` : searching ? "Searching…" : "Not found";
  }

  async function go(index, wayBack = false) {
    if (!hits.length) return;
    current = (index + hits.length) % hits.length;
    const hit = hits[current];
    tell();
    await mark();
    if (hit.boxes?.length) await viewer.jump(hit.boxes, { flash: false, wayBack });
  }

  async function hitsOn(page, words) {
    const options = Object.fromEntries(switches.map(({ value, ariaPressed }) => [value, ariaPressed === "true"]));
    const text = await viewer.paper.words(page);
    const anywhere = occurrences(text, words, { matchCase: options.matchCase });
    if (!options.wholeWords || !anywhere.length) return anywhere;
    return occurrences(text, words, { ...options, steps: scriptSteps((await viewer.paper.text(page)).runs) });
  }

  async function search(from = viewer.page) {
    const turn = ++latest;
    const words = input.value;
    hits = [];
    current = 0;
    await mark();
    count.textContent = "";
    if (!words.trim()) return;
    let shown = false;
    for (let page = 1; page <= viewer.paper.pages && hits.length < MOST_HITS; page++) {
      const found = await hitsOn(page, words);
      if (turn !== latest) return;
      const first = hits.length;
      hits.push(...found.map((span) => ({ page, ...span })));
      if (!shown && page >= from && hits.length > first) {
        shown = true;
        await go(first, true);
      }
      tell(true);
    }
    await (shown ? mark() : go(0, true));
    if (turn === latest) tell();
  }

  function close() {
    input.value = "";
    bar.hidden = true;
    search();
    viewer.focus();
  }

  viewer.on("sheet:drawn", () => hits.length && mark());
  viewer.action("find-next", () => go(current + 1));
  viewer.action("find-previous", () => go(current - 1));
  viewer.action("find-close", close);
  viewer.action("find-option", (button) => {
    button.ariaPressed = button.ariaPressed !== "true";
    search();
  });
  bar.addEventListener("keydown", (event) => {
    // By the key's place, since Alt changes its letter on a Mac.
    const button = event.altKey && !event.ctrlKey && switches.find((each) => each.ariaKeyShortcuts === event.code.replace("Key", "Alt+"));
    if (!button) return;
    event.preventDefault();
    button.click();
  });
  input.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(search, 200);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") go(current + (event.shiftKey ? -1 : 1));
    if (event.key === "Escape") close();
  });
  // The browser's own find would see only the few pages that are drawn.
  viewer.on("keydown", (event) => {
    if (event.key !== "f" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    openFindBar(viewer.root);
  });
  if (input.value) typing = setTimeout(search);

  return (words, page = 1) => {
    bar.hidden = false;
    input.value = words;
    for (const button of switches) button.ariaPressed = false;
    return search(page);
  };
}
