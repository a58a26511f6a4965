// Shows the agenda one item at a time, large, for a projector.
import { isTyping } from "../lib/keys.js";

// What a presenter's remote control sends, besides the arrows that the bar's buttons declare.
const TURNS = { PageUp: -1, PageDown: 1 };

export default function agenda(root) {
  const slides = [...root.querySelectorAll("[data-slide]")];
  const page = document.documentElement;
  const projecting = () => page.classList.contains("projecting");
  let at = 0;

  function turn(by) {
    at = Math.max(0, Math.min(at + by, slides.length - 1));
    slides.forEach((slide, place) => slide.classList.toggle("current", place === at));
    root.querySelector("[data-heading]").textContent = slides[at].dataset.slide;
    root.querySelector("[data-progress]").textContent = `${at + 1} of ${slides.length}`;
    scrollTo(0, 0);
  }

  function project(on) {
    page.classList.toggle("projecting", on);
    // Where the full screen is refused, the large type still fills the window.
    if (on) page.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    turn(0);
    root.querySelector(on ? '[data-turn="1"]' : "[data-project]").focus();
  }

  root.addEventListener("click", ({ target }) => {
    if (target.closest("[data-project]")) project(!projecting());
    if (target.closest("[data-turn]")) turn(Number(target.closest("[data-turn]").dataset.turn));
  });
  document.addEventListener("keydown", (event) => {
    if (!projecting() || !(event.key in TURNS) || isTyping(event.target)) return;
    event.preventDefault();
    turn(TURNS[event.key]);
  });
  document.addEventListener("fullscreenchange", () => !document.fullscreenElement && projecting() && project(false));
  root.dataset.ready = "";
}
