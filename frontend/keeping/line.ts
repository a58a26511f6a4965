// The one line that says what waits in the outbox.
import type { Queue } from "./queue.ts";

const SLOW_MS = 1500; // A change that is saved sooner is not worth a word.

const TROUBLES = {
  offline: "Offline.",
  failing: "The server could not save a change.",
  "signed-out": "Your login has expired.",
};

let slow: ReturnType<typeof setTimeout> | undefined;

export function showLine(queue: Queue): void {
  clearTimeout(slow);
  const { state, reason, stored, changes } = queue;
  const one = changes.length === 1;
  const counted = one ? "1 change" : `${changes.length} changes`;
  if (state === "saved" || !changes.length) {
    write("");
  } else if (state === "saving") {
    write("");
    slow = setTimeout(() => write(`Saving ${counted}…`), SLOW_MS);
  } else {
    const where = stored ? "in this browser" : "in this page, so keep it open";
    write(`${reason || TROUBLES[state]} ${counted} ${one ? "waits" : "wait"} ${where}.`, state);
  }
}

function write(words: string, state = ""): void {
  const line = document.getElementById("outbox");
  const sentence = line?.querySelector("span");
  if (!line || !sentence) return;
  if (sentence.textContent !== words) sentence.textContent = words;
  for (const offer of line.querySelectorAll<HTMLElement>("[data-when]")) offer.hidden = offer.dataset.when !== state;
}
