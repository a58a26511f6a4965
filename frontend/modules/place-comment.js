// Starts a thread on what is selected in the PDF. An unsent one comes back here, and on the review's page.
import { toast } from "../lib/toast.js";
import { makeComposer, startUrl } from "../review/composer.js";
import { kept, keyOf } from "../review/drafts.js";

export default function placeComment(dialog) {
  document.addEventListener("click", ({ target }) => {
    const selection = target.closest("[data-place-comment]")?.form.elements.selection.value;
    if (!selection) return;
    const { quote, page } = JSON.parse(selection);
    const place = { url: startUrl(), fields: { selection }, quote: quote || `An area of page ${page}` };
    const form = makeComposer(kept().find((draft) => keyOf(draft) === keyOf(place)) ?? place, {
      posted() {
        dialog.close();
        toast("Posted. The thread is under “Review”.");
      },
      cancelled: () => dialog.close(),
    });
    dialog.querySelector(".composer")?.remove();
    dialog.firstElementChild.append(form);
    dialog.showModal();
  });
  dialog.dataset.ready = "";
}
