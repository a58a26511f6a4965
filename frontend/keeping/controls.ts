// Reads and sets form controls. A control's default is what the server is known to hold.

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement;
export type TextField = HTMLInputElement | HTMLTextAreaElement;
export type Fields = [name: string, value: string][];

const CONTROLS = `:is(select, textarea, button[aria-pressed],
  input:not([type=hidden], [type=file], [type=password], [type=submit]))[name]`;

export const isControl = (target: unknown): target is Control => target instanceof Element && target.matches(CONTROLS);

const isTick = (control: Control): control is HTMLInputElement & { type: "radio" | "checkbox" } =>
  control.type === "radio" || control.type === "checkbox";

export const isText = (target: unknown): target is TextField =>
  isControl(target) && target.matches("input, textarea") && !isTick(target);

/** The controls that an element posts: itself, or those in it that make no request of their own. */
export function controlsOf(sender: Element): Control[] {
  if (isControl(sender)) return [sender];
  const within = sender instanceof HTMLFormElement ? sender.elements : sender.querySelectorAll(CONTROLS);
  return [...within].filter(isControl).filter((control) => !control.hasAttribute("hx-post"));
}

/** Tells one sender from all others, in this page and the next: where it posts, about what, and which fields. */
export function nameOf(sender: Element): string {
  const names = new Set(controlsOf(sender).map((control) => control.name));
  const about = [...sender.querySelectorAll<HTMLInputElement>("input[type=hidden]")]
    .filter(({ name }) => !names.has(name) && name !== "csrfmiddlewaretoken")
    .map(({ name, value }) => [name, value]);
  const address = sender.getAttribute("hx-post") ?? sender.getAttribute("action") ?? location.pathname;
  return JSON.stringify([address, sender.getAttribute("hx-vals"), about, [...names]]);
}

const valuesOf = (control: Control, fields: Fields) =>
  fields.filter(([name]) => name === control.name).map(([, value]) => value);

const heldOption = (select: HTMLSelectElement) =>
  Math.max(
    [...select.options].findLastIndex((option) => option.defaultSelected),
    0,
  );

export function isChanged(control: Control): boolean {
  if (control instanceof HTMLButtonElement) return false;
  if (control instanceof HTMLSelectElement) return control.selectedIndex !== heldOption(control);
  return isTick(control) ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
}

/** A button that is pressed or not posts the state that it would change to. */
function press(button: HTMLButtonElement, pressed: boolean): void {
  button.dataset.held ??= button.ariaPressed ?? "false";
  button.ariaPressed = String(pressed);
  button.value = pressed ? "off" : "on";
}

export function show(control: Control, fields: Fields): void {
  const values = valuesOf(control, fields);
  const value = values.at(-1);
  if (control instanceof HTMLButtonElement) press(control, value === "on");
  else if (isTick(control)) control.checked = values.includes(control.value);
  else if (value !== undefined && control.value !== value) control.value = value;
}

/** Notes that the server holds these values, and leaves what the control shows as it is. */
export function markHeld(control: Control, fields: Fields): void {
  const values = valuesOf(control, fields);
  const shown = control.value;
  control.ariaInvalid = null;
  if (control instanceof HTMLButtonElement) {
    control.dataset.held = String(values.includes("on"));
  } else if (control instanceof HTMLSelectElement) {
    for (const option of control.options) option.defaultSelected = values.includes(option.value);
    control.value = shown;
  } else if (isTick(control)) {
    control.defaultChecked = values.includes(control.value);
  } else {
    control.defaultValue = values.at(-1) ?? control.defaultValue;
  }
}

/** Shows what the server holds. Typed words stay, marked as not taken, so that they can be mended. */
export function putBack(control: Control): void {
  if (control instanceof HTMLButtonElement) {
    if (control.dataset.held) press(control, control.dataset.held === "true");
  } else if (control instanceof HTMLSelectElement) {
    control.selectedIndex = heldOption(control);
  } else if (isTick(control)) {
    control.checked = control.defaultChecked;
  } else if (isChanged(control)) {
    control.ariaInvalid = "true";
  }
}
