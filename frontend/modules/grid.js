import { Editor } from "../grid/editor.js";
import { FIRST } from "../grid/layout.js";
import { Question } from "../grid/question.ts";
import { toast } from "../lib/toast.js";

function words({ state, stored, reason }) {
  const kept = stored ? "Your edits are kept in this browser" : "Keep this page open: the browser can’t store your edits";
  return {
    saved: "Saved",
    saving: "Saving…",
    offline: `Offline. ${kept}, and are sent when the server is back.`,
    "signed-out": `You are logged out. ${kept}.`,
    refused: `Not saved. ${reason} ${kept}.`,
  }[state];
}

/** The panel in which a results table is edited. */
export default function (root) {
  const title = document.getElementById("grid-title");
  const status = root.querySelector(".grid-status [role=status]");
  const question = new Question(root.querySelector("#which-rows"), (patch) => editor.store.edit(patch));
  const warnings = root.querySelector(".grid-warnings");
  const editor = new Editor(root, () => {
    const { store } = editor;
    question.show(editor.layout, store.state);
    const said = store.document.warnings.join(" ");
    warnings.hidden = !said;
    if (warnings.firstElementChild.textContent !== said) warnings.firstElementChild.textContent = said;
    root.dataset.state = store.state;
    if (status.textContent !== words(store)) status.textContent = words(store);
    for (const part of root.querySelectorAll("[data-when]")) part.hidden = part.dataset.when !== store.state;
    root.querySelector("[data-do=undo]").disabled = !store.done.length;
    root.querySelector("[data-do=redo]").disabled = !store.undone.length;
    if (title !== document.activeElement) title.value = store.document.title;
  });
  editor.refresh();
  root.querySelector(".grid-frame").addEventListener("focusin", () => (root.querySelector(".grid-settings").hidden = false));
  title.addEventListener("input", () => editor.store.edit({ title: title.value }, "title"));

  const reshape = async (fields, alert) => {
    const refusal = await editor.reshape(fields);
    if (alert) alert.textContent = refusal ?? "";
    if (refusal && alert) return;
    document.querySelector("dialog[open]")?.close();
    if (refusal) toast(refusal, { error: true });
    else if (fields.action === "split" || editor.store.document.confirmed || !question.ask()) editor.go(editor.at);
  };
  const commands = {
    "add-row": () => editor.insert("rows", editor.layout.rows.length),
    "add-column": () => editor.insert("columns", editor.layout.columns.length),
    "row-up": () => editor.move("rows", -1),
    "row-down": () => editor.move("rows", 1),
    "column-left": () => editor.move("columns", -1),
    "column-right": () => editor.move("columns", 1),
    "remove-rows": () => editor.remove("rows"),
    "remove-columns": () => editor.remove("columns"),
    undo: () => editor.travel("undo"),
    redo: () => editor.travel("redo"),
    transpose: () => reshape({ action: "transpose" }),
    "dismiss-warnings": () => {
      editor.store.edit({ warnings: [] });
      editor.go(editor.at);
    },
    discard: () => editor.store.discard(),
    split: () => reshape({ action: "split", column: editor.layout.column(editor.at[1]).id }),
  };
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-do]");
    button?.closest("details.menu")?.removeAttribute("open");
    commands[button?.dataset.do]?.();
  });
  root.closest(".panel").addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-reshape]")) return;
    event.preventDefault();
    form.closest("details")?.removeAttribute("open");
    reshape(Object.fromEntries(new FormData(form, event.submitter)), form.querySelector("[role=alert]"));
  });

  root.addEventListener("grid:answered", () => {
    const verdict = root.closest(".panel").querySelector("#weighed");
    verdict.addEventListener("htmx:afterSettle", () => {
      if (!root.querySelector("#which-rows").contains(document.activeElement)) return;
      verdict.parentElement.tabIndex = -1;
      verdict.parentElement.focus({ preventScroll: true });
      verdict.parentElement.scrollIntoView({ block: "start" });
    }, { once: true });
  });

  const find = (part, id) => editor.layout[part].findIndex((each) => each.id === id);
  const followAddress = () => {
    if (location.hash === "#which-rows") return question.ask();
    const [, row, column] = location.hash.match(/^#cell=([\w-]+)\.([\w-]+)$/) ?? [];
    if (row) editor.go([Math.max(find("rows", row), 0) + FIRST, Math.max(find("columns", column), 0) + FIRST]);
    return row || (question.isOpen && question.ask());
  };
  root.closest(".panel").addEventListener("panel:shown", followAddress);
  if (!followAddress() && !editor.layout.columns.some(({ name }) => name)) editor.go([0, FIRST]);
}
