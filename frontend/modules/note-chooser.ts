/** The menu of the Notes tab: type a few words of a title, and press Enter for the first note that has them. */
export default function (chooser: HTMLDetailsElement): void {
  const field = chooser.querySelector("input");
  if (!field) return;
  const entries = () => [field, ...chooser.querySelectorAll<HTMLElement>("li > *")];
  const isCurrent = () => chooser.querySelector<HTMLElement>("[data-words]")?.dataset.words === field.value;
  let wantsFirst = false;
  const takeFirst = () => {
    if (!wantsFirst || !isCurrent()) return;
    wantsFirst = false;
    entries()[1]?.click();
  };

  // Not on `toggle`, which comes too late for the next key.
  chooser.querySelector("summary")?.addEventListener("click", (event) => {
    event.preventDefault();
    chooser.open = !chooser.open;
    if (chooser.open) field.select();
  });
  chooser.addEventListener("keydown", (event) => {
    wantsFirst = event.key === "Enter" && event.target === field;
    takeFirst();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    entries()[entries().indexOf(event.target as HTMLElement) + step]?.focus();
  });
  chooser.addEventListener("htmx:afterSettle", takeFirst);
  chooser.closest(".desk")?.addEventListener("panel:shown", (event) => {
    const hasChosen = chooser.open && !chooser.checkVisibility();
    chooser.open = false;
    field.value = "";
    if (hasChosen && (event as CustomEvent).detail.name === "notes") {
      document.querySelector<HTMLElement>("[data-write]")?.click();
    }
  });
}
