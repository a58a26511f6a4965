// A cell at rest. Python itself is fetched by the first run.
import { Foot } from "../cells/foot.ts";
import { highlight } from "../cells/highlighting.ts";
import { loadEditing } from "../cells/loading.ts";
import { notebookOf } from "../cells/notebook.ts";

const codeIn = (cell: Element) => cell.querySelector("code") as HTMLElement;

/** How many characters of the code stand before a click. */
function clickedOffset(code: HTMLElement, { clientX, clientY }: MouseEvent): number {
  const position = document.caretPositionFromPoint?.(clientX, clientY);
  const before = new Range();
  before.selectNodeContents(code);
  if (position && code.contains(position.offsetNode)) before.setEnd(position.offsetNode, position.offset);
  return before.toString().length;
}

export default async function (cell: HTMLElement): Promise<void> {
  if (!cell.isConnected) return;
  const cells = [...(cell.closest(".prose")?.querySelectorAll(".cell") ?? [cell])];
  const [code, index, codes] = [codeIn(cell), cells.indexOf(cell), cells.map((each) => codeIn(each).textContent)];
  const notebook = notebookOf(cell.dataset.text ?? "");
  const editor = cell.closest<HTMLElement>(".editor");
  notebook.mine = "mine" in cell.dataset;
  if (index === 0) {
    if (!editor?.querySelector(".cm-editor")) notebook.codes = codes;
    const outputOf = (each: Element) => each.querySelector(".cell-saved")?.innerHTML ?? "";
    notebook.remember(cells.map((each) => ({ code: codeIn(each).textContent, html: outputOf(each) })));
  }
  new Foot(notebook, () => ({ codes, index }), cell.querySelector<HTMLDivElement>(".cell-foot") ?? undefined);
  highlight(code);

  const editing = editor && (await loadEditing().catch(() => null));
  if (editing) {
    editing.offerCells(editor);
    code.parentElement?.addEventListener("click", (event) => {
      if (!getSelection()?.isCollapsed) return;
      if (editing.enterCell(editor, index, clickedOffset(code, event))) event.stopPropagation();
    });
  }
  cell.dataset.ready = "";
}
