// What only some editors need. Each line's file is fetched when the first editor wants it.
import type { Extension } from "@codemirror/state";
import { loadEditing } from "../cells/loading.ts";

export interface Extra {
  /** Asked when CodeMirror starts in an `.editor`, and after each change until the answer is yes. */
  wanted(editor: HTMLElement, body: string): boolean;
  /** A file whose default export makes the extension for that editor. */
  load(): Promise<{ default: (editor: HTMLElement) => Extension }>;
}

export const EXTRAS: Extra[] = [
  { wanted: (editor) => Boolean(editor.closest("[data-prompts]")), load: () => import("../summary/prompts.ts") },
  {
    wanted: (editor, body) =>
      editor.matches(".is-long, :is([data-always-writing], .plan) .editor") || /(```|~~~) *py/i.test(body),
    load: loadEditing,
  },
];
