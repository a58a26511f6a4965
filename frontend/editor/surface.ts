// Where an editor's words are typed. A page has dozens, so each stays a textarea until it is first used.
import type { Input } from "./input.ts";
import { textareaInput } from "./textarea.ts";

// Fetched ahead, so that CodeMirror can take a textarea's place between its focus and the first key.
let codemirror: typeof import("./codemirror.ts") | undefined;
const fetched = import("./codemirror.ts").then(
  (file) => {
    codemirror = file;
  },
  () => {},
);

export class Surface {
  input: Input;
  #editor: HTMLElement;
  #textarea: HTMLTextAreaElement;
  #onEdit: () => void;
  #composing = false;

  constructor(editor: HTMLElement, textarea: HTMLTextAreaElement, onEdit: () => void) {
    [this.#editor, this.#textarea, this.#onEdit] = [editor, textarea, onEdit];
    this.input = textareaInput(textarea, onEdit);
    const end = textarea.value.length;
    if (!textarea.selectionEnd && end) textarea.setSelectionRange(end, end);
    textarea.addEventListener("focus", () => this.wake());
    // Taking the textarea away would end an input method's word half way.
    textarea.addEventListener("compositionstart", () => {
      this.#composing = true;
    });
    textarea.addEventListener("compositionend", () => {
      this.#composing = false;
      setTimeout(() => this.wake());
    });
  }

  get focused(): boolean {
    return document.activeElement === this.input.element;
  }

  /** Puts CodeMirror in the textarea's place, now or as soon as it has arrived. */
  wake(): void {
    if (codemirror) this.#replaceTextarea();
    else fetched.then(() => this.#replaceTextarea());
  }

  async equip(): Promise<void> {
    await fetched;
    this.wake();
    await this.input.equipped?.();
  }

  focus(offset?: number): void {
    this.wake();
    this.input.focus(offset);
  }

  #replaceTextarea(): void {
    if (!codemirror || this.#composing || this.input.element !== this.#textarea) return;
    const { focused } = this;
    this.input = codemirror.codemirrorInput(this.#editor, this.#textarea, this.#onEdit);
    if (focused) this.input.focus();
    this.#textarea.remove();
    if (focused) this.input.showCaret();
  }
}
