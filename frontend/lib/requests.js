// What every htmx request needs, and what the reader is told when one fails.
import { csrfToken, libraryHeader } from "./http.js";
import { toast } from "./toast.js";

const FAILURES = {
  403: "You may not change this, or the page is too old. Reload it and try again.",
  404: "That is no longer there, or no longer shared with you.",
  413: "That is too large for the server.",
};

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = csrfToken();
  Object.assign(event.detail.headers, libraryHeader);
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const worded = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const fallback = FAILURES[xhr.status] ?? "The server could not do that. Try again in a moment.";
  toast(worded ? xhr.responseText : fallback, { error: true });
});

document.addEventListener("htmx:sendError", () => {
  toast("The server does not answer, so that was not done.", { error: true });
});

document.addEventListener("toast", (event) => toast(event.detail.value));
