// Python, in a worker of the sandboxed frame. It can reach no server, so the page hands it every file that it needs.
import charts from "../cells/python/charts.py";
import marks from "../cells/python/marks.py";
import needs from "../cells/python/needs.py";
import pyplot from "../cells/python/pyplot.py";
import runner from "../cells/python/runner.py";

const NOWHERE = "https://pyodide.invalid/";
const TYPES = { wasm: "application/wasm", mjs: "text/javascript" };

async function start(files) {
  const file = (name) => new Blob([files[name]], { type: TYPES[name.split(".").at(-1)] });
  const load = (name) => import(URL.createObjectURL(file(name)));
  // This is for Pyodide's loader, and is no guard: the frame's policy is what shuts the network.
  const { fetch } = self;
  self.fetch = async (url, options) => {
    const name = String(url).slice(NOWHERE.length);
    return String(url).startsWith(NOWHERE) && name in files ? new Response(file(name)) : fetch(url, options);
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const python = await loadPyodide({ indexURL: NOWHERE, createPyodideModule, packages: ["numpy"], stdin: () => null });
  self.fetch = fetch;
  const folder = `${python.runPython("import site; site.getsitepackages()[0]")}/threepass_cells`;
  python.FS.mkdirTree(folder);
  for (const [name, source] of Object.entries({ charts, marks, needs, pyplot, runner })) python.FS.writeFile(`${folder}/${name}.py`, source);
  const cells = python.pyimport("threepass_cells.runner");
  cells.stand_in_for_matplotlib();
  return cells.run;
}

self.onmessage = ({ data: files, ports: [page] }) => {
  self.onmessage = null;
  const starting = start(files);
  page.onmessage = async ({ data: request }) => {
    try {
      const run = await starting;
      run(JSON.stringify(request), (message) => page.postMessage(JSON.parse(message)));
      page.postMessage({ finished: true });
    } catch (error) {
      page.postMessage({ failure: String(error?.message ?? error) });
    }
  };
};
