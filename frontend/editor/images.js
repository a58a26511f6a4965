// A pasted or dropped image is uploaded, and its Markdown takes its place.
import { post } from "./server.js";

let uploads = 0;

export function acceptImages(editor, surface, report) {
  async function upload(file) {
    const marker = `![Uploading image ${++uploads}…]`;
    surface.input.replace(...surface.input.selection(), marker);
    const answer = await post(editor.dataset.attachUrl, { file });
    const at = surface.input.read().indexOf(marker);
    if (at >= 0) surface.input.replace(at, at + marker.length, answer.markdown ?? "");
    if (!answer.markdown) report(answer.error ?? "The image did not reach the server. Paste it again later.");
  }

  function take(event, transfer) {
    const images = [...transfer.files].filter((file) => file.type.startsWith("image/"));
    // Spreadsheets put a picture of the cells beside their text, and the text is what is meant.
    if (!images.length || (event.type === "paste" && transfer.getData("text/plain").includes("\t"))) return;
    event.preventDefault();
    event.stopPropagation();
    surface.focus();
    images.forEach(upload);
  }

  editor.addEventListener("paste", (event) => take(event, event.clipboardData), { capture: true });
  editor.addEventListener("drop", (event) => take(event, event.dataTransfer), { capture: true });
  editor.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
