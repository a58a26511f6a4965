// A Python block that can be run. Python itself is fetched by the first run.
import { Kernel } from "../cells/kernel.js";
import { Notebook } from "../cells/notebook.js";

// Each reading or note has a Python of its own, so that what one does to it cannot reach another.
const kernels = new Map();
const notebooks = new Map();

function notebookOf(cell) {
  const text = cell.closest(".prose[data-slot]");
  const { scope, slot } = text.dataset;
  const name = `${scope}/${slot}`;
  if (!kernels.has(scope)) kernels.set(scope, new Kernel());
  if (!notebooks.has(name)) notebooks.set(name, new Notebook(name, kernels.get(scope)));
  return Object.assign(notebooks.get(name), { text });
}

document.addEventListener(
  "keydown",
  (event) => {
    const wanted = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    const cell = wanted && event.target.closest?.(".editor")?.querySelector(".cell");
    if (!cell) return;
    event.preventDefault();
    event.stopPropagation();
    notebookOf(cell).run();
  },
  { capture: true },
);

export default function (cell) {
  if (!cell.isConnected) return;
  const bar = cell.querySelector(".cell-bar");
  bar.addEventListener("mousedown", (event) => event.preventDefault()); // Whoever is writing keeps the caret.
  bar.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const { does } = button.dataset;
    if (does === "run" || does === "all") return notebookOf(cell).run(does === "run" ? cell : undefined);
    if (button === document.activeElement) bar.querySelector("button").focus();
    notebookOf(cell).shutDown();
  });
  notebookOf(cell).show();
  cell.dataset.ready = "";
}
