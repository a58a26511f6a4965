// What an element with `data-outbox` posts is kept in the browser until the server has taken it or refused it.
import { Drawer } from "../lib/drawer.ts";
import { otherSenders } from "../lib/editors.js";
import { htmx, onHtmx } from "../lib/htmx.ts";
import { toast } from "../lib/toast.js";
import { controlsOf, type Fields, isText, markHeld, nameOf, putBack, show } from "./controls.ts";
import { Delivery, deliver } from "./delivery.ts";
import { showLine } from "./line.ts";
import { type Change, Queue } from "./queue.ts";

/** What a tab tells the others once the server has answered. */
interface News {
  change: Change;
  taken: boolean;
  events?: Record<string, unknown>;
}

const drawer = new Drawer<Change>("outbox");
const otherTabs = new BroadcastChannel(drawer.prefix);
/** Two controls can set one value. The answer goes to the one that was used. */
const lastUsed = new Map<string, Element>();
/** Keys of the changes that were made here or waited when this page opened. Any tab may send them. */
const awaited = new Set(drawer.entries().keys());

const queue: Queue = new Queue({
  drawer,
  async deliver(change) {
    const used = lastUsed.get(change.key);
    const answer = await deliver(change, () => (used?.isConnected ? used : sendersOf(change)[0]));
    if (answer.outcome === "saved") otherTabs.postMessage({ change, taken: true, events: answer.events });
    return answer;
  },
  refused(change, reason) {
    settle(change, false);
    otherTabs.postMessage({ change, taken: false });
    announceRefusal(change);
    toast(`Not saved. ${reason}`, { error: true });
  },
  changed: () => showLine(queue),
  // Browsers give locks only to HTTPS and localhost. Without one, two tabs may both send a change, which does it once.
  inTurn: (work) => (navigator.locks ? navigator.locks.request(drawer.prefix, work) : work()),
});

function announceRefusal({ fields }: Change): void {
  document.dispatchEvent(new CustomEvent("outbox:refused", { detail: Object.fromEntries(fields) }));
}

function sendersOf({ key, url }: Pick<Change, "key" | "url">): Element[] {
  const posting = document.querySelectorAll(`[data-outbox][hx-post="${CSS.escape(url)}"]`);
  return [...posting].filter((sender) => nameOf(sender) === key);
}

/** What htmx would post for it. */
function fieldsOf(sender: Element): Fields {
  const given: object[] = [];
  for (let each = sender.closest("[hx-vals]"); each; each = each.parentElement?.closest("[hx-vals]") ?? null) {
    given.unshift(JSON.parse(each.getAttribute("hx-vals") ?? "{}"));
  }
  const values: Record<string, unknown> = Object.assign({}, htmx().values(sender, "post"), ...given);
  return Object.entries(values).flatMap(([name, value]) => [value].flat().map((one): Fields[0] => [name, `${one}`]));
}

function keep(sender: Element, options = {}): void {
  const url = sender.getAttribute("hx-post") ?? "";
  const change = { key: nameOf(sender), url, fields: fieldsOf(sender), library: document.body.dataset.library ?? "" };
  lastUsed.set(change.key, sender);
  awaited.add(change.key);
  queue.add(change, options);
  showChange(change);
  document.dispatchEvent(new Event("outbox:added"));
}

/** For a change that a script makes, and no control stands for. */
export function post(url: string, values: Record<string, string>): void {
  const fields = Object.entries(values);
  const key = JSON.stringify([url, fields]);
  awaited.add(key);
  queue.add({ key, url, fields, library: document.body.dataset.library ?? "" });
  document.dispatchEvent(new Event("outbox:added"));
}

export const waitingChanges = (): Change[] => queue.changes;

function showChange(change: Omit<Change, "at">): void {
  for (const control of sendersOf(change).flatMap(controlsOf)) show(control, change.fields);
}

function showWaiting(): void {
  queue.changes.forEach(showChange);
}

function settle(change: Change, taken: boolean): void {
  for (const control of sendersOf(change).flatMap(controlsOf)) {
    if (taken) markHeld(control, change.fields);
    else putBack(control);
  }
}

onHtmx("confirm", ({ elt, verb, triggeringEvent }, event) => {
  if (triggeringEvent instanceof Delivery) return event.stopImmediatePropagation();
  if (verb !== "post" || !elt.hasAttribute("data-outbox")) return;
  event.preventDefault();
  keep(elt);
});

// Before the answer is swapped in, since what that brings is newer still.
onHtmx("beforeOnLoad", ({ xhr, requestConfig: { triggeringEvent } }) => {
  if (triggeringEvent instanceof Delivery && xhr.status < 300) settle(triggeringEvent.change, true);
});

onHtmx("afterSwap", ({ requestConfig }) => {
  const answered = requestConfig?.triggeringEvent instanceof Delivery ? requestConfig.triggeringEvent.change : null;
  for (const change of queue.changes) if (change.at !== answered?.at) showChange(change);
});

// Words are kept from the first key, though their field posts only after a pause or when it is left.
document.addEventListener(
  "input",
  ({ target }) => {
    const sender = isText(target) ? target.closest("[hx-post]") : null;
    if (sender?.hasAttribute("data-outbox")) keep(sender, { unfinished: true });
  },
  true,
);
document.addEventListener("focusout", () => queue.finish());

otherTabs.onmessage = ({ data: { change, taken, events = {} } }: MessageEvent<News>) => {
  if (taken) showChange(change);
  settle(change, taken);
  // The news can outrun the storage, where the change then still seems to wait.
  for (const waiting of queue.changes) if (waiting.at !== change.at) showChange(waiting);
  if (!awaited.has(change.key)) return;
  if (!taken) announceRefusal(change);
  for (const [name, detail] of Object.entries(events)) {
    document.body.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }
};

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(drawer.prefix) && queue.state !== "saved") showLine(queue);
});

function resume(): void {
  if (!queue.dirty) return;
  showWaiting();
  queue.send();
}

document.querySelector("#outbox button")?.addEventListener("click", () => queue.discardFirst("You discarded it."));
addEventListener("online", resume);
addEventListener("focus", resume);
document.addEventListener("DOMContentLoaded", resume);
otherSenders.add(queue);
