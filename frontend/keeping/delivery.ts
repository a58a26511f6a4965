// Sends one waiting change through htmx, so that its answer is swapped in as the control's attributes ask.
import { htmx, onHtmx } from "../lib/htmx.ts";
import { csrfToken } from "../lib/http.js";
import type { Answer, Change } from "./queue.ts";

const TIMEOUT_MS = 20_000;
const BUSY_MS = 100;

const FAILURES: Record<number, string> = {
  403: "You may not change this, or the page is too old. Reload it and try again.",
  404: "That is no longer there, or no longer shared with you.",
  413: "That is too large for the server.",
};

const wordsOf = (xhr: XMLHttpRequest) =>
  xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : undefined;

export const reasonOf = (xhr: XMLHttpRequest): string =>
  wordsOf(xhr) ?? FAILURES[xhr.status] ?? "The server could not do that. Try again in a moment.";

/** Stands as the triggering event of the outbox's own requests, by which they are known. */
export class Delivery extends Event {
  readonly change: Change;
  xhr?: XMLHttpRequest;
  over = false;

  constructor(change: Change) {
    super("delivery");
    this.change = change;
  }
}

export async function deliver(change: Change, findSender: () => Element | undefined): Promise<Answer> {
  for (;;) {
    const event = new Delivery(change);
    const source = findSender();
    const context = source ? { source, event } : { source: document.body, event, swap: "none" };
    await htmx()
      .ajax("POST", change.url, context)
      .catch(() => {});
    event.over = true;
    if (event.xhr) return answerOf(event.xhr);
    // hx-sync put it behind another request, where a swap could drop it unnoticed.
    await new Promise((resolve) => setTimeout(resolve, BUSY_MS));
  }
}

function answerOf(xhr: XMLHttpRequest): Answer {
  const { status } = xhr;
  if (status >= 200 && status < 300) {
    return { outcome: "saved", events: JSON.parse(xhr.getResponseHeader("HX-Trigger") ?? "{}") };
  }
  if (status === 401 || (status === 403 && !csrfToken())) return { outcome: "signed-out" };
  if (status === 500) return { outcome: "failing" };
  if (status === 0 || status === 408 || status === 429 || status > 500) {
    return { outcome: "offline", reason: wordsOf(xhr) };
  }
  return { outcome: "refused", reason: reasonOf(xhr) };
}

onHtmx("configRequest", (request, event) => {
  const delivery = request.triggeringEvent;
  if (!(delivery instanceof Delivery)) return;
  if (delivery.over) return event.preventDefault();
  for (const name of [...request.formData.keys()]) request.formData.delete(name);
  for (const [name, value] of delivery.change.fields) request.formData.append(name, value);
  request.headers["X-Library"] = delivery.change.library;
  request.headers["X-Account"] = document.body.dataset.account ?? "";
  request.errors = [];
  request.timeout = TIMEOUT_MS;
});

onHtmx("beforeSend", ({ xhr, requestConfig: { triggeringEvent } }) => {
  if (triggeringEvent instanceof Delivery) triggeringEvent.xhr = xhr;
});
