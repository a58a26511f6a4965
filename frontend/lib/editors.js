// Lets the rest of a page wait until what was typed has reached the server.
const PATIENCE_MS = 4000; // After this the words wait in the browser, and the reader may move on.

/** The page's drafts, by the address that they are saved to. */
export const drafts = new Map();

/** Whatever else has a draft's `state`, `dirty`, `stored` and `send`. */
export const otherSenders = new Set();

const senders = () => [...drafts.values(), ...otherSenders];
const unsent = () => senders().filter((draft) => draft.state === "saving");

/** Sends every unsent text now. Links, forms and htmx requests do this by themselves; call it before `location.assign`. */
export function flushEditors() {
  const sent = Promise.all(unsent().map((draft) => draft.send()));
  return Promise.race([sent, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

function holdUntilFlushed(event, resume) {
  if (event.defaultPrevented || !unsent().length) return;
  event.preventDefault();
  flushEditors().then(resume);
}

let resubmitting = false;

document.addEventListener("htmx:confirm", (event) => holdUntilFlushed(event, () => event.detail.issueRequest()));

addEventListener("submit", (event) => {
  if (resubmitting) return;
  holdUntilFlushed(event, () => {
    resubmitting = true;
    event.target.requestSubmit(event.submitter);
    resubmitting = false;
  });
});

addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]:not([target], [download], [href^='#'])");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (link && !modified) holdUntilFlushed(event, () => location.assign(link.href));
});

document.addEventListener("visibilitychange", () => document.hidden && flushEditors());

addEventListener("beforeunload", (event) => {
  if (senders().some((draft) => draft.dirty && !draft.stored)) event.preventDefault();
});
