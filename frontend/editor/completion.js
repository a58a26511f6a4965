// After `[[`, offers the papers and notes that the writer may see.
import { randomId } from "./shelf.js";

const OPEN_LINK = /\[\[([^[\]|\n]{0,80})$/;

function optionFor({ title, detail }, id) {
  const option = Object.assign(document.createElement("li"), { id, role: "option" });
  option.append(title, Object.assign(document.createElement("small"), { textContent: detail }));
  return option;
}

/** Returns the function to call after each edit. */
export function completion(editor, surface) {
  const list = Object.assign(document.createElement("ul"), { id: `links-${randomId()}`, role: "listbox", hidden: true });
  list.className = "editor-completions";
  list.ariaLabel = "Papers and notes to link";
  editor.append(list);
  let matches = [];
  let chosen = 0;
  let request;

  const openLink = () => OPEN_LINK.exec(surface.input.read().slice(0, surface.input.selection()[0]).slice(-82));

  function close() {
    request?.abort();
    list.hidden = true;
    surface.input.element.removeAttribute("aria-activedescendant");
    surface.input.element.removeAttribute("aria-controls");
  }

  function choose(index) {
    chosen = (index + matches.length) % matches.length;
    [...list.children].forEach((option, at) => (option.ariaSelected = at === chosen));
    surface.input.element.setAttribute("aria-controls", list.id);
    surface.input.element.setAttribute("aria-activedescendant", list.children[chosen].id);
  }

  function accept(index) {
    const typed = openLink();
    const [caret] = surface.input.selection();
    const closing = surface.input.read().startsWith("]]", caret) ? 2 : 0;
    if (typed) surface.input.replace(caret - typed[0].length, caret + closing, matches[index].markdown);
    close();
  }

  function show() {
    list.replaceChildren(...matches.map((match, index) => optionFor(match, `${list.id}-${index}`)));
    const caret = surface.input.caretBox() ?? surface.input.element.getBoundingClientRect();
    list.style.top = `${caret.bottom - editor.getBoundingClientRect().top + 4}px`;
    list.hidden = false;
    choose(0);
    list.scrollIntoView({ block: "nearest" });
  }

  const KEYS = {
    ArrowDown: () => choose(chosen + 1),
    ArrowUp: () => choose(chosen - 1),
    Enter: () => accept(chosen),
    Escape: close,
  };
  const onKey = (event) => {
    if (list.hidden || event.isComposing || !KEYS[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    KEYS[event.key]();
  };
  editor.addEventListener("keydown", onKey, { capture: true });
  editor.addEventListener("focusout", close);
  list.addEventListener("mousedown", (event) => {
    event.preventDefault(); // The caret stays in the text.
    const option = event.target.closest("li");
    if (option) accept([...list.children].indexOf(option));
  });

  return async () => {
    const typed = surface.focused && !surface.input.element.hasAttribute("data-code") && openLink();
    if (!typed) return close();
    request?.abort();
    const { signal } = (request = new AbortController());
    try {
      const response = await fetch(`${editor.dataset.completeUrl}?${new URLSearchParams({ q: typed[1] })}`, { signal });
      ({ matches } = await response.json());
      if (matches.length) show();
      else close();
    } catch {
      if (!signal.aborted) close(); // Offline, a link can still be typed in full.
    }
  };
}
