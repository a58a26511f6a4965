/** The worksheet's list of checklists, loaded again whenever one is picked here or in the gallery. */
export default function (list) {
  const load = async (open) => {
    await htmx.ajax("GET", list.dataset.url, { source: list, target: list });
    const opened = open && document.getElementById(`checklist-${open}`);
    if (!opened) return;
    list.closest("details").open = true;
    opened.open = true;
    opened.scrollIntoView({ block: "start" });
  };
  document.addEventListener("checklists:changed", (event) => load(event.detail?.open ?? ""));
  load("");
}
