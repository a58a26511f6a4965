// Enter adds, and files that are chosen or dropped anywhere on the page are sent at once.
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
const box = () => document.getElementById("add-box");

addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  box().classList.add("dropping");
});
addEventListener("dragleave", (event) => event.relatedTarget || box().classList.remove("dropping"));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  box().classList.remove("dropping");
  box().elements.files.files = event.dataTransfer.files;
  box().requestSubmit();
});

export default function (form) {
  form.elements.items.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.elements.files.addEventListener("change", () => form.requestSubmit());
  form.dataset.ready = "";
}
