// The row of choices above an answer: a digit picks one, picking it again takes it back, and words go to the answer.
import { focusEditor } from "./parts.ts";

const CHOICE = ".prompt .choices input[type=radio]";

function choiceAt(event: Event): HTMLInputElement | null {
  return event.target instanceof HTMLInputElement && event.target.matches(CHOICE) ? event.target : null;
}

function set(choice: HTMLInputElement, checked: boolean): void {
  choice.checked = checked;
  choice.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Tab stops at a fold between two questions. Whoever types on from there means the next one, and no shortcut. */
function passOverFold(event: KeyboardEvent): HTMLInputElement | null {
  const fold = event.target as Element;
  if (!fold.matches(".prompt details:not([open]) > summary") || !/^(\S|Dead)$/u.test(event.key)) return null;
  const next = fold.closest(".prompt")?.nextElementSibling;
  if (!next?.matches(".prompt")) return null;
  event.stopPropagation();
  const choice = next.querySelector<HTMLInputElement>(CHOICE);
  if (choice) choice.focus();
  else focusEditor(next.querySelector(".editor"));
  return choice;
}

export function setUpChoices(desk: HTMLElement): void {
  // By the time of a click the browser has ticked the choice, so its state is noted on the way down.
  let wasChosen: HTMLInputElement | null = null;
  desk.addEventListener("pointerdown", (event) => {
    const choice = choiceAt(event);
    wasChosen = choice?.checked ? choice : null;
  });
  desk.addEventListener("click", (event) => {
    if (wasChosen && wasChosen === event.target && event.detail < 2) set(wasChosen, false);
    wasChosen = null;
  });

  desk.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const choice = choiceAt(event) ?? passOverFold(event);
    if (!choice) return;
    const answer = choice.closest(".prompt")?.querySelector(".editor");
    if (/^\d$/.test(event.key)) {
      event.preventDefault();
      const picked = choice.closest(".choices")?.querySelectorAll("input")[Number(event.key) - 1];
      if (picked) set(picked, !picked.checked);
      if (picked?.checked) focusEditor(answer);
    } else if (["Backspace", "Delete", " "].includes(event.key)) {
      event.preventDefault();
      if (choice.checked || event.key === " ") set(choice, !choice.checked);
    } else if (event.key.length === 1 || event.key === "Dead") {
      event.stopPropagation(); // It is the first letter of an answer, and no shortcut.
      focusEditor(answer);
    }
  });
}
