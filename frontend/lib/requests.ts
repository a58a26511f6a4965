// What every htmx request needs, and what the reader is told when one fails.
import { controlsOf, isText, putBack } from "../keeping/controls.ts";
import { Delivery, reasonOf } from "../keeping/delivery.ts";
import { type HtmxRequest, onHtmx } from "./htmx.ts";
import { csrfToken, libraryHeader } from "./http.js";
import { toast } from "./toast.js";

onHtmx("configRequest", (request) => {
  request.headers = { ...libraryHeader, ...request.headers, "X-CSRFToken": csrfToken() };
});

function failed({ elt, verb, triggeringEvent }: HtmxRequest, sentence: string): void {
  if (triggeringEvent instanceof Delivery) return; // The outbox has its own line.
  // A choice that posts by itself must not go on looking chosen.
  if (verb === "post" && triggeringEvent?.type === "change") {
    for (const control of controlsOf(elt)) if (!isText(control)) putBack(control);
  }
  toast(sentence, { error: true });
}

/** A part that refreshes by itself keeps what it shows while the server is away. */
const isInBackground = ({ verb, elt, triggeringEvent }: HtmxRequest) =>
  verb === "get" && !triggeringEvent?.isTrusted && !elt.hasAttribute("data-asked-for");

// What a proxy answers for a server that is away.
const AWAY = [502, 503, 504];

onHtmx("responseError", ({ xhr, requestConfig }) => {
  if (!(AWAY.includes(xhr.status) && isInBackground(requestConfig))) failed(requestConfig, reasonOf(xhr));
});

onHtmx("sendError", ({ requestConfig }) => {
  if (isInBackground(requestConfig)) return;
  const consequence = requestConfig.verb === "get" ? "that could not be loaded" : "that was not done";
  failed(requestConfig, `The server does not answer, so ${consequence}.`);
});

document.addEventListener("toast", (event) => toast((event as CustomEvent).detail.value));
