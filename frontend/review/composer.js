import { post } from "../lib/http.js";
import { keep, keyOf } from "./drafts.js";
import { offerMentions } from "./mentions.js";

const FAILURES = {
  403: "You may not do that here, or the page is too old.",
  404: "This is no longer there, or no longer shared with you.",
};

export const startUrl = () => document.getElementById("composer").dataset.start;

/** Posts, and gives the thread as it then stands. A failure is thrown, worded for the reader. */
export async function send(url, fields) {
  const response = await post(url, fields).catch(() => null);
  if (!response) throw new Error("The server does not answer.");
  const text = await response.text();
  if (response.ok) return document.createRange().createContextualFragment(text).firstElementChild;
  const worded = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw new Error(worded ? text : (FAILURES[response.status] ?? "The server could not do that. Try again in a moment."));
}

/** A form for one comment. `target` is {url, fields, quote, body}, and is stored with the draft. */
export function makeComposer(target, { posted, cancelled }) {
  const form = document.importNode(document.getElementById("composer").content.firstElementChild, true);
  const [quote, problem, submit] = ["blockquote", "[role=alert]", "button.primary"].map((part) => form.querySelector(part));
  const field = form.elements.body;
  form.dataset.draft = keyOf(target);
  Object.assign(quote, { textContent: target.quote ?? "", hidden: !target.quote });
  field.value = target.body ?? "";
  offerMentions(field, form.querySelector(".mentions"));

  field.addEventListener("input", () => keep(target, field.value));
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    if (event.key === "Escape" && !field.value.trim()) cancelled(form);
  });
  form.querySelector("[data-cancel]").addEventListener("click", () => {
    if (field.value.trim() && field.value !== target.original && !confirm("Discard what you wrote?")) return;
    keep(target, "");
    cancelled(form);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (field.readOnly) return;
    field.readOnly = submit.disabled = true;
    try {
      const thread = await send(target.url, { ...target.fields, body: field.value });
      keep(target, "");
      posted(form, thread);
    } catch (error) {
      Object.assign(problem, { textContent: `${error.message} Your words are kept here.`, hidden: false });
      field.readOnly = submit.disabled = false;
    }
  });
  return form;
}
