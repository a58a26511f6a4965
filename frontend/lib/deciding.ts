// Keeps a second tap from deciding what the reader has not seen. Every page loads it, so no tap can come before it.
import { Drawer } from "./drawer.ts";
import { onHtmx } from "./htmx.ts";

// Longer than a double tap, and shorter than it takes to read a title.
const LOOK_MS = 800;
// A tap that came too early is often one of several.
const QUIET_MS = 400;
const BUTTON = "[data-deciding] button[hx-post]";

const lastDecision = new Drawer<boolean>("last-decision", { tab: true });
let readyAt = 0;
let keyPressedAt = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

const barOf = (element: EventTarget | null) => (element as Element).closest<HTMLElement>("[data-deciding]");

function showWaiting(): void {
  const left = readyAt - performance.now();
  for (const button of document.querySelectorAll(BUTTON)) button.ariaDisabled = left > 0 ? "true" : null;
  clearTimeout(timer);
  if (left > 0) timer = setTimeout(showWaiting, Math.min(left, LOOK_MS));
}

function waitUntil(time: number): void {
  readyAt = time;
  showWaiting();
}

/** The wait is counted from the next frame, which a page that loads in the background does not get until it is shown. */
function waitForALook(): void {
  waitUntil(Number.POSITIVE_INFINITY);
  requestAnimationFrame(() => waitUntil(performance.now() + LOOK_MS));
}

function judge(event: MouseEvent): void {
  const target = event.target as Element;
  const bar = barOf(target);
  const button = target.closest(BUTTON);
  if (!bar || !target.closest("button, a.button")) return;
  // A busy page hands over a key long after it was pressed, so it is judged by when that was.
  const isEarly = (event.detail ? event.timeStamp : keyPressedAt || event.timeStamp) < readyAt;
  const undoes = Boolean(button?.hasAttribute("data-undo"));
  // The key for Undo right after a decision is no slip.
  const isRegret = undoes && !event.detail && !lastDecision.get("undid");
  // The second half of a double click may land on whatever has taken the first one's place.
  if (event.detail > 1 || (button && (bar.ariaBusy || (isEarly && !isRegret)))) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (isEarly) waitUntil(Math.max(readyAt, performance.now() + QUIET_MS));
  } else if (button) {
    bar.ariaBusy = "true"; // Until the bar is replaced, or the page.
    document.querySelector("#toasts .error")?.remove(); // It would seem to speak of this attempt.
    lastDecision.put("undid", undoes);
    if (undoes) waitUntil(performance.now() + LOOK_MS);
  }
}

addEventListener("click", judge, { capture: true });
addEventListener(
  "keydown",
  (event) => {
    keyPressedAt = event.timeStamp;
    setTimeout(() => {
      if (keyPressedAt === event.timeStamp) keyPressedAt = 0;
    });
  },
  { capture: true },
);

onHtmx("afterSwap", showWaiting);
onHtmx("sendError", ({ requestConfig }) => barOf(requestConfig.elt)?.removeAttribute("aria-busy"));
onHtmx("responseError", ({ xhr, requestConfig: { elt, verb } }) => {
  const bar = barOf(elt);
  bar?.removeAttribute("aria-busy");
  if (!bar || verb !== "post") return;
  // A merge or the trash has taken the reading away. The pile knows what stands in its place.
  if (xhr.status === 404 && bar.dataset.again) location.assign(bar.dataset.again);
  else if (xhr.status === 422) document.body.dispatchEvent(new CustomEvent("reading:moved"));
});

// Go on brings the next pass's decisions under the same keys.
document.addEventListener("desk:open", ({ target }) => {
  if (target instanceof Element && barOf(target))
    document.addEventListener("panel:shown", waitForALook, { once: true });
});

if (document.querySelector("[data-deciding][data-again]")) waitForALook();
