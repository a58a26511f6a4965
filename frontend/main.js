import { loadModule } from "virtual:modules";
import "./lib/controls.js";
import "./lib/deciding.ts";
import { setCells } from "./lib/fitting.ts";
import "./lib/keys.js";
import "./lib/patch.ts";
import "./lib/requests.ts";
import "./keeping/index.ts";

const started = new WeakSet();

/** Run frontend/modules/NAME once for each element with data-module="NAME", loading it only where it is used. */
function startModules(root) {
  for (const element of [root, ...root.querySelectorAll("[data-module]")]) {
    if (!element.dataset?.module || started.has(element)) continue;
    started.add(element);
    for (const name of element.dataset.module.split(" ")) {
      loadModule(name).then((module) => module.default(element));
    }
  }
}

startModules(document.body);
document.addEventListener("htmx:load", (event) => startModules(event.target));
document.addEventListener("htmx:load", (event) => setCells(event.target));
