// Keys are declared in HTML: a visible element with data-key="x" is clicked, or focused if it is a field.

export function isTyping(target) {
  return Boolean(target.closest?.("textarea, select, [contenteditable=true], input:not([type=radio], [type=checkbox])"));
}

function keyed() {
  const within = document.querySelector("dialog:modal") ?? document;
  return [...within.querySelectorAll("[data-key]:not(:disabled)")].filter(
    (element) => element.checkVisibility() || ("keyHidden" in element.dataset && !element.closest(".panel[hidden]")),
  );
}

function listKeys() {
  const labels = new Map();
  for (const element of keyed()) {
    const words = element.cloneNode(true);
    words.querySelectorAll("kbd").forEach((hint) => hint.remove());
    const label = element.dataset.keyLabel ?? element.getAttribute("aria-label") ?? words.textContent;
    if (!labels.has(element.dataset.key)) labels.set(element.dataset.key, label.trim());
  }
  const rows = [...labels].flatMap(([key, label]) => {
    const [term, hint, meaning] = ["dt", "kbd", "dd"].map((tag) => document.createElement(tag));
    hint.textContent = key;
    meaning.textContent = label;
    term.append(hint);
    return [term, meaning];
  });
  const dialog = document.getElementById("keys");
  dialog.querySelector("dl").replaceChildren(...rows);
  dialog.showModal();
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (isTyping(event.target)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.key === "Enter" && event.target.closest("a, button, summary, [tabindex='0']")) return;
  const element = keyed().find((candidate) => candidate.dataset.key === event.key);
  if (!element) return;
  event.preventDefault();
  if (isTyping(element)) element.focus();
  else element.click();
});

document.getElementById("show-keys")?.addEventListener("click", listKeys);
