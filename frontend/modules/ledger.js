// The ledger is fetched anew after every change. Its open groups, and a comment being written, stay as they were.

export default function (ledger) {
  const entries = ledger.querySelector("[data-part=entries]");
  let wasOpen = new Map();

  ledger.addEventListener("htmx:beforeSwap", ({ target }) => {
    if (target === entries) wasOpen = new Map([...entries.querySelectorAll("details")].map(({ id, open }) => [id, open]));
  });
  ledger.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== entries) return;
    for (const group of entries.querySelectorAll("details")) group.open = wasOpen.get(group.id) ?? group.open;
  });
  ledger.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (detail.successful && target.matches(".ledger-own")) target.reset();
  });
}
