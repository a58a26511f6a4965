import { post } from "../lib/http.js";
import { toast } from "../lib/toast.js";

const REPORT_EVERY_SECONDS = 15;
// A page of a paper can take minutes without a key or a movement.
const AWAY_AFTER_MS = 4 * 60 * 1000;

let paused = false;

/** Counts a pass's time against its budget while the reader is there, and nudges once when the budget is spent. */
export default function (button) {
  const budget = Number(button.dataset.budget) * 60;
  let seconds = Number(button.dataset.seconds);
  let unreported = 0;
  let lastSeen = Date.now();

  const running = () => !paused && !button.parentElement.matches("[hidden], [data-stopped]") && !document.hidden && Date.now() - lastSeen < AWAY_AFTER_MS;

  const draw = () => {
    button.querySelector("[data-clock]").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    button.querySelector("[data-action]").textContent = paused ? "Resume" : "Pause";
    button.style.setProperty("--spent", Math.min(1, seconds / budget));
    button.classList.toggle("paused", !running());
    button.classList.toggle("over", seconds >= budget);
  };

  const report = (fields = {}) => {
    if (!unreported) return;
    const sent = unreported;
    unreported = 0;
    const page = document.querySelector('#viewer[data-showing="paper"] [data-part="page"]')?.value ?? "";
    post(button.dataset.url, { seconds: sent, page, ...fields }, { keepalive: true }).catch(() => (unreported += sent));
  };

  setInterval(() => {
    if (running()) {
      seconds += 1;
      unreported += 1;
      if (seconds === budget) toast(`That was this pass’s ${button.dataset.budget} minutes. Is it time to decide?`);
      if (seconds % REPORT_EVERY_SECONDS === 0) report();
    }
    draw();
  }, 1000);

  for (const type of ["pointermove", "pointerdown", "keydown", "wheel"]) {
    addEventListener(type, () => (lastSeen = Date.now()), { capture: true, passive: true });
  }
  button.addEventListener("click", () => {
    paused = !paused;
    draw();
  });
  document.addEventListener("visibilitychange", () => document.hidden && report({ leaving: 1 }));
  document.addEventListener("panel:shown", () => button.parentElement.hidden && report({ leaving: 1 }));
  draw();
}
