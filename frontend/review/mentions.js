// Offers the library's people after an @. Tab takes the first.
import { get } from "../lib/http.js";

const MOST = 6;
let people;

function loadPeople() {
  people ??= get(document.getElementById("composer").dataset.people)
    .then((response) => response.json())
    .then((answer) => answer.people)
    .catch(() => ((people = null), []));
  return people;
}

export function offerMentions(field, list) {
  const begun = () => field.value.slice(0, field.selectionStart).match(/(?<![\p{L}\p{N}_@])@([\p{L}\p{N}_.+@-]*)$/u)?.[1];

  function choice({ username, name }) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small" });
    button.textContent = name === username ? `@${username}` : `${name} @${username}`;
    button.addEventListener("click", () => {
      field.setRangeText(`${username} `, field.selectionStart - (begun()?.length ?? 0), field.selectionStart, "end");
      field.focus();
      field.dispatchEvent(new Event("input"));
    });
    return button;
  }

  field.addEventListener("input", async () => {
    const all = begun() === undefined ? [] : await loadPeople();
    const letters = begun()?.toLowerCase();
    const fits = ({ username, name }) => `${username} ${name}`.toLowerCase().split(" ").some((word) => word.startsWith(letters));
    list.replaceChildren(...(letters === undefined ? [] : all.filter(fits).slice(0, MOST).map(choice)));
    list.hidden = !list.childElementCount;
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey || list.hidden) return;
    event.preventDefault();
    list.firstElementChild.click();
  });
}
