/** The menu of the Notes tab: type a few words of a title, and press Enter for the first note that has them. */
export default function (chooser: HTMLDetailsElement): void {
  const field = chooser.querySelector("input");
  if (!field) return;
  const entries = () => [field, ...chooser.querySelectorAll<HTMLElement>("li > *")];
  const isCurrent = () => chooser.querySelector<HTMLElement>("[data-words]")?.dataset.words === field.value;
  let wantsFirst = false;
  let release: (() => void) | undefined;

  /** What is typed from here on belongs to the note, however long that takes to open. */
  function holdKeys(): void {
    if (release) return;
    const chosen = new Promise<void>((resolve) => {
      release = resolve;
    });
    chooser.dispatchEvent(new CustomEvent("desk:write", { bubbles: true, detail: { chosen } }));
  }

  function close(): void {
    release?.();
    [release, wantsFirst, chooser.open] = [undefined, false, false];
  }

  function takeFirst(): void {
    if (!wantsFirst || !isCurrent()) return;
    wantsFirst = false;
    const first = entries()[1];
    if (first) first.click();
    else close();
  }

  // Not on `toggle`, which comes too late for the next key.
  chooser.querySelector("summary")?.addEventListener("click", (event) => {
    event.preventDefault();
    chooser.open = !chooser.open;
    if (chooser.open) field.select();
  });
  chooser.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === field && !event.isComposing) {
      event.preventDefault();
      wantsFirst = true;
      holdKeys();
      takeFirst();
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    entries()[entries().indexOf(event.target as HTMLElement) + step]?.focus();
  });
  chooser.addEventListener("htmx:afterSettle", takeFirst);
  chooser.addEventListener("click", ({ target }) => {
    const entry = (target as Element).closest("li > *");
    if (entry) holdKeys();
    if (entry?.matches("a")) setTimeout(close);
  });
  chooser.addEventListener("htmx:afterOnLoad", (event) => {
    if ((event as CustomEvent).detail.requestConfig.verb === "post") close();
  });
  for (const name of ["htmx:sendError", "htmx:responseError"]) chooser.addEventListener(name, close);
  chooser.closest(".desk")?.addEventListener("panel:shown", () => {
    close();
    field.value = "";
  });
}
