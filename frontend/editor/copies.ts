// A picture that is pasted as Markdown from another reading or note gets a copy in this one.
// Otherwise only those who may see the other text would see it here.
import { flushEditors } from "../lib/editors.js";
import { post } from "./server.js";
import type { Surface } from "./surface.ts";

const ATTACHMENT = /\/attachments\/([0-9a-f-]{36})\//g;
const RETRY_MS = 5000;

export function copyPastedAttachments(editor: HTMLElement, surface: Surface, report: (problem: string) => void): void {
  async function copy(address: string, original: string): Promise<void> {
    // A clip that was made a moment ago may still be on its way.
    await flushEditors();
    const answer = await post(`${editor.dataset.attachUrl}copy/`, { original });
    if (!editor.isConnected || answer.address === address) return;
    if (answer.outcome === "refused") return report(answer.error);
    if (answer.outcome !== "saved") return void setTimeout(copy, RETRY_MS, address, original);
    const places = [...surface.input.read().matchAll(ATTACHMENT)].filter(([found]) => found === address);
    surface.input.amend(
      places.map(({ index }) => ({ from: index, to: index + address.length, insert: answer.address })),
    );
  }

  function take(transfer: DataTransfer | null): void {
    const found = [...(transfer?.getData("text/plain") ?? "").matchAll(ATTACHMENT)];
    for (const [address, id] of new Map(found.map(([address, id = ""]) => [address, id]))) copy(address, id);
  }

  editor.addEventListener("paste", (event) => take(event.clipboardData), { capture: true });
  editor.addEventListener("drop", (event) => take(event.dataTransfer), { capture: true });
}
