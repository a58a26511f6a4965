// A swap that replaces the control in use leaves the focus and the caret where they were. htmx does so only by id.
import { onHtmx } from "../lib/htmx.ts";
import { type Control, controlsOf, isControl, isText, nameOf } from "./controls.ts";

const SENDERS = "[hx-post], form[method=post]";

let inUse: { control: Control; sender: string; place: number; caret?: [number | null, number | null] } | undefined;

onHtmx("beforeSwap", () => {
  const control = document.activeElement;
  const sender = control?.closest(SENDERS);
  inUse = undefined;
  if (!sender || !isControl(control)) return;
  inUse = { control, sender: nameOf(sender), place: controlsOf(sender).indexOf(control) };
  if (isText(control)) inUse.caret = [control.selectionStart, control.selectionEnd];
});

onHtmx("afterSwap", () => {
  if (!inUse || inUse.control.isConnected) return;
  const { sender, place, caret } = inUse;
  const successor = [...document.querySelectorAll(SENDERS)].find((each) => nameOf(each) === sender);
  const control = successor && controlsOf(successor)[place];
  if (!control || ![document.body, control].some((each) => each === document.activeElement)) return;
  inUse = undefined;
  control.focus({ preventScroll: true });
  if (isText(control) && caret && caret[0] !== null) control.setSelectionRange(...caret);
});
