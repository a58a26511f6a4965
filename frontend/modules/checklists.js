/** The worksheet's list of checklists, loaded again whenever one is picked here or in the gallery. */
export default function (list) {
  const load = async (wanted) => {
    const open = wanted || list.querySelector(".checklist[open]")?.id.replace("checklist-", "") || "";
    await htmx.ajax("GET", list.dataset.url, { source: list, target: list, values: { open } });
    const opened = wanted && document.getElementById(`checklist-${wanted}`);
    if (!opened) return;
    list.closest("details").open = true;
    opened.scrollIntoView({ block: "start" });
  };
  document.addEventListener("checklists:changed", (event) => load(event.detail?.open));
  load(location.hash.match(/^#checklist-(.+)/)?.[1]);
}
