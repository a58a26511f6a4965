import { typeset } from "../lib/math.js";
import "../lib/previews.js";
import { toast } from "../lib/toast.js";
import { walkCells } from "../review/cells.js";
import { makeComposer, send, startUrl } from "../review/composer.js";
import { kept, keyOf } from "../review/drafts.js";
import { Margins } from "../review/margins.js";
import { quotationOf } from "../review/passages.js";

const idOf = (element) => element.id.replace(/^[a-z]+-/, "");
const typesetAll = (within) => Promise.all([...within.querySelectorAll(".prose, .part-body > :not(.prose)")].map(typeset));

export default function review(root) {
  const margins = new Margins(root);
  const offer = root.querySelector(".selection-comment");
  const openThreads = () => [...root.querySelectorAll(".thread:not(.resolved)")];
  const partNamed = (key) => root.querySelector(`[data-part="${CSS.escape(key)}"]`) ?? root.querySelector(".discussion");
  let selected = null;

  function refresh() {
    margins.refresh();
    const count = openThreads().length;
    root.querySelector("[data-stepper]").hidden = !count;
    root.querySelector("[data-open-count]").textContent = `${count} open thread${count === 1 ? "" : "s"}`;
  }

  function show(thread, inPlaceOf) {
    const unsent = [...inPlaceOf.querySelectorAll(".composer")];
    inPlaceOf.replaceWith(thread);
    thread.append(...unsent);
    refresh();
    thread.focus({ preventScroll: true });
    typesetAll(thread);
  }

  /** `target.thread` is the thread that a reply or an edit belongs to; a new thread has `target.part`. */
  function compose(target, { focus = true } = {}) {
    let form = [...root.querySelectorAll(".composer")].find(({ dataset }) => dataset.draft === keyOf(target));
    if (!form) {
      const opener = document.activeElement;
      form = makeComposer(target, {
        posted(form, thread) {
          const old = document.getElementById(thread.id);
          if (old) form.remove();
          show(thread, old ?? form);
        },
        cancelled(form) {
          form.remove();
          refresh();
          opener.focus({ preventScroll: true });
        },
      });
      const thread = target.thread && document.getElementById(target.thread);
      Object.assign(form.dataset, target.marks);
      if (thread) thread.append(form);
      else margins.add(partNamed(target.part ?? "").querySelector(".margin"), form);
    }
    if (focus) form.elements.body.focus();
  }

  const change = (thread, url, fields) =>
    send(url, fields).then(
      (fresh) => show(fresh, document.getElementById(thread.id)),
      (error) => toast(error.message, { error: true }),
    );

  const acts = {
    start: ({ part }) => compose({ url: startUrl(), part, fields: { anchor: part } }),
    quote() {
      const { part, occurrence, ...passage } = selected;
      const marks = { words: passage.quote, occurrence };
      getSelection().removeAllRanges();
      compose({ url: startUrl(), part, fields: { anchor: part, ...passage }, quote: passage.quote, marks });
    },
    reply: ({ thread }) => compose({ url: `/threads/${idOf(thread)}/reply/`, thread: thread.id }),
    edit: ({ thread, comment, body }) => compose({ url: `/comments/${idOf(comment)}/edit/`, thread: thread.id, body, original: body }),
    resolve: ({ thread }) => change(thread, `/threads/${idOf(thread)}/resolve/`, { resolved: 1 }),
    reopen: ({ thread }) => change(thread, `/threads/${idOf(thread)}/resolve/`, { resolved: 0 }),
    withdraw: ({ thread, comment }) => change(thread, `/comments/${idOf(comment)}/withdraw/`, { withdrawn: 1 }),
    restore: ({ thread, comment }) => change(thread, `/comments/${idOf(comment)}/withdraw/`, { withdrawn: 0 }),
  };

  let visited = null;
  function step(by) {
    const threads = openThreads();
    const at = threads.findIndex(({ id }) => id === visited);
    const next = threads.at(at < 0 ? Math.min(by, 0) : (at + by) % threads.length);
    visited = next.id;
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "center" });
  }

  root.addEventListener("click", ({ target, clientX, clientY }) => {
    const [button, stepper, cell] = ["[data-act]", "[data-step]", ".part-body [data-anchor]"].map((it) => target.closest(it));
    const part = target.closest("[data-part]")?.dataset.part;
    if (button) {
      acts[button.dataset.act]({ part, thread: button.closest(".thread"), comment: button.closest(".comment"), body: button.dataset.body });
    } else if (stepper) {
      step(Number(stepper.dataset.step));
    } else if (target.closest(".part-body") && !target.closest("a, button") && (getSelection().isCollapsed || !selected)) {
      const { anchor } = cell?.dataset ?? {};
      if (cell) compose({ url: startUrl(), part, fields: { anchor }, quote: cell.textContent.trim(), marks: { cell: anchor } });
      else margins.threadAt(clientX, clientY)?.focus();
    }
  });

  document.addEventListener("selectionchange", () => {
    const range = getSelection().isCollapsed ? null : getSelection().getRangeAt(0);
    const start = range?.startContainer;
    const body = (start instanceof Element ? start : start?.parentElement)?.closest(".part-body");
    const quotation = body && quotationOf(body, range);
    selected = quotation && { ...quotation, part: body.closest(".part").dataset.part };
    offer.hidden = !selected;
    if (!selected) return;
    const [words, text, page] = [range, body, root].map((each) => each.getBoundingClientRect());
    offer.style.top = `${Math.min(words.bottom, text.bottom) - page.top + 6}px`;
    offer.style.left = `${Math.min(words.left - page.left, page.width - offer.offsetWidth)}px`;
  });
  offer.addEventListener("mousedown", (event) => event.preventDefault());

  root.querySelectorAll(".part-body table").forEach(walkCells);
  refresh();
  for (const draft of kept()) compose(draft, { focus: false });
  typesetAll(root).then(() => {
    refresh();
    // Formulas and aligned margins have moved what the address points at.
    document.getElementById(location.hash.slice(1))?.closest(".thread")?.scrollIntoView({ block: "center" });
    root.dataset.ready = "";
  });
}
