// The add box. Its fields are never replaced: an answer takes out of them only what was sent.
import { remainder } from "../adding/remainder.ts";

type Sent = { items: string; extras: string[] };

export default function (form: HTMLFormElement): void {
  const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
  const [items, chooser, extras] = [field("items"), field("files"), [field("tags"), field("why")]];
  const chosen = () => [...(chooser.files ?? [])];
  let sent: Sent | null = null;
  // What the reader has asked to add and is not yet sent. Files go without the text, which may be half typed.
  let next = { text: false, files: [] as File[] };

  function choose(files: File[]): void {
    const list = new DataTransfer();
    for (const file of files) list.items.add(file);
    chooser.files = list.files;
  }

  function add(text: boolean, files: File[] = []): void {
    next = { text: next.text || text, files: [...next.files, ...files] };
    choose(sent ? [] : next.files);
    if (!sent) form.requestSubmit();
  }

  function settle(answered: Sent): void {
    const left = document.getElementById("add-outcome")?.dataset.left ?? "";
    const rest = remainder(items.value, answered.items, left);
    if (rest !== items.value) {
      const fromTheEnd = items.value.length - (items.selectionEnd ?? 0);
      items.value = rest;
      const caret = Math.max(0, rest.length - fromTheEnd);
      items.setSelectionRange(caret, caret);
    }
    if (rest || next.files.length) return;
    for (const [at, extra] of extras.entries()) if (extra.value === answered.extras[at]) extra.value = "";
    goOnward();
  }

  /** Leaving the page must not take anything that was typed with it. */
  function goOnward(): void {
    const idle = !sent && !items.value.trim() && !byHand.open && extras.every((extra) => !extra.value);
    if (idle) form.querySelector<HTMLAnchorElement>("a[data-onward]")?.click();
  }

  items.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    add(true);
  });
  chooser.addEventListener("change", () => add(false, chosen()));
  form.querySelector("button.primary")?.addEventListener("click", (event) => {
    event.preventDefault();
    add(true);
  });
  form.addEventListener("htmx:configRequest", (event) => {
    if (event.target !== form) return;
    const { formData } = (event as CustomEvent<{ formData: FormData }>).detail;
    sent = { items: next.text ? items.value : "", extras: extras.map((extra) => extra.value) };
    formData.set("items", sent.items);
    next = { text: false, files: [] };
    choose([]);
  });
  form.addEventListener("htmx:afterRequest", (event) => {
    if (event.target !== form || !sent) return;
    const answered = sent;
    sent = null;
    if ((event as CustomEvent<{ successful: boolean }>).detail.successful) settle(answered);
    next.text &&= items.value.trim() !== "";
    // htmx is free for the next request once this event is over.
    if (next.text || next.files.length) setTimeout(() => add(false));
  });

  const byHand = document.getElementById("by-hand") as HTMLDialogElement;
  const details = byHand.querySelector("form") as HTMLFormElement;
  let offeredFor = "";
  form.addEventListener("click", (event) => {
    const offer = (event.target as Element).closest<HTMLElement>("[data-open=by-hand]");
    if (!offer) return;
    offeredFor = offer.dataset.instead ?? "";
    for (const name of ["title", "link"]) {
      const input = details.elements.namedItem(name) as HTMLInputElement;
      if (input.value === input.defaultValue) input.value = input.defaultValue = offer.dataset[name] ?? "";
    }
  });
  details.addEventListener("paper:made", () => {
    for (const input of details.querySelectorAll<HTMLInputElement>("[name=title], [name=link]"))
      input.defaultValue = "";
    details.reset();
    details.querySelector("#by-hand-problems")?.replaceChildren();
    byHand.close();
    items.value = remainder(items.value, offeredFor, "");
    if (!items.value) for (const extra of extras) extra.value = "";
    goOnward();
  });

  acceptDrops(form, (files) => add(false, files));
  form.dataset.ready = "";
}

/** Files may be dropped anywhere on the page. */
function acceptDrops(box: HTMLElement, take: (files: File[]) => void): void {
  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    box.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || box.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    box.classList.remove("dropping");
    take([...(event.dataTransfer?.files ?? [])]);
  });
}
