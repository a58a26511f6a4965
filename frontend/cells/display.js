// A cell's buttons, and the output of a run that the server does not have. It stands in for the saved one.
import { post } from "../lib/http.js";

const STATES = { waiting: "Waiting…", starting: "Starting Python…", running: "Running…" };

const shown = new WeakMap();
const drawings = new WeakMap();

export const codeOf = (cell) => cell.querySelector("code").textContent;

/** The server draws from the numbers, so no markup of a cell's making enters the page. */
async function draw(chart) {
  const response = await post("/cells/chart/", { chart: JSON.stringify(chart) }).catch(() => null);
  return response?.ok ? response.text() : "<p>The chart could not be drawn.</p>";
}

export function show(cell, { state, output, remark }, alive) {
  const button = (name) => cell.querySelector(`[data-does=${name}]`);
  const [status, live, saved] = ["status", "live", "saved"].map((name) => cell.querySelector(`.cell-${name}`));
  const words = STATES[state] ?? remark ?? "";
  if (status.textContent !== words) status.textContent = words;
  button("run").ariaDisabled = Boolean(state);
  button("stop").hidden = !state;
  button("restart")?.toggleAttribute("hidden", !alive || Boolean(state));
  saved.hidden = Boolean(output);
  live.hidden = !output?.pieces.length && !output?.chart;

  const pieces = output?.pieces ?? [];
  const progress = [output, pieces.length, pieces.at(-1)?.text.length, output?.chart];
  if (shown.get(cell)?.every((value, at) => value === progress[at])) return;
  shown.set(cell, progress);
  const [printed, chart] = live.children;
  printed.hidden = !pieces.length;
  printed.replaceChildren(...pieces.map(({ kind, text }) => Object.assign(document.createElement("samp"), { className: kind, textContent: text })));
  chart.replaceChildren();
  if (!output?.chart) return;
  if (!drawings.has(output)) drawings.set(output, draw(output.chart));
  drawings.get(output).then((svg) => shown.get(cell) === progress && (chart.innerHTML = svg));
}
