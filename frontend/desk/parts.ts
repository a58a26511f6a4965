/** An element that the desk's template always has. */
export function part<Kind extends Element = HTMLElement>(within: ParentNode, selector: string): Kind {
  const found = within.querySelector<Kind>(selector);
  if (!found) throw new Error(`The desk lacks ${selector}.`);
  return found;
}

export const openPanel = (desk: HTMLElement): HTMLElement => part(desk, ".panel:not([hidden])");

export function firstShown(within: Element | null | undefined, selector: string): HTMLElement | undefined {
  return [...(within?.querySelectorAll<HTMLElement>(selector) ?? [])].find((element) => element.checkVisibility());
}

export const EDITOR_INPUT = ".editor :is(textarea, [contenteditable=true])";

export function focusEditor(editor: Element | null | undefined): void {
  firstShown(editor, EDITOR_INPUT)?.focus();
}
