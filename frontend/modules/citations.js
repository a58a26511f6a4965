// Adds "Follow" and "Background reading" to the preview of a citation in the PDF.
import { get } from "../lib/http.js";

export default function (element) {
  document.addEventListener("viewer:reference", async ({ detail: { number, links } }) => {
    const response = await get(`${element.dataset.url}?number=${number}`).catch(() => null);
    if (!response?.ok || !links.isConnected) return;
    links.insertAdjacentHTML("afterbegin", await response.text());
    htmx.process(links);
  });
}
