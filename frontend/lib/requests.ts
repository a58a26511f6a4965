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

onHtmx("responseError", ({ xhr, requestConfig }) => failed(requestConfig, reasonOf(xhr)));

onHtmx("sendError", ({ requestConfig }) => {
  const consequence = requestConfig.verb === "get" ? "that could not be loaded" : "that was not done";
  failed(requestConfig, `The server does not answer, so ${consequence}.`);
});

document.addEventListener("toast", (event) => toast((event as CustomEvent).detail.value));
