import type { Change } from "./changes.ts";

/** What a textarea and CodeMirror both offer to the rest of an editor. */
export interface Input {
  element: HTMLElement;
  /** Settles when the extensions that this text needs have arrived. */
  equipped?(): Promise<unknown>;
  read(): string;
  selection(): [number, number];
  caretBox(): { top: number; bottom: number } | null;
  focus(offset?: number): void;
  showCaret(): void;
  type?(words: string): void;
  /** An edit of the writer's own, which leaves the caret after it. */
  replace(from: number, to: number, text: string): void;
  /** Edits on the writer's behalf, which are saved like their own but leave the caret with its words. */
  amend(changes: Change[]): void;
  /** Takes on what was written elsewhere. The caret stays with its words, and Undo leaves the others' alone. */
  follow(changes: Change[]): void;
}
