// Files that libraries fetch for themselves while they run, and that therefore cannot be bundled.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { BUILT, PACKAGES } from "./paths.js";

const CACHE = path.join(PACKAGES, ".cache", "threepass");
const PRECOMPILE = new URL("precompile.py", import.meta.url);

const sha256 = (content) => createHash("sha256").update(content).digest("hex");

// npm's Pyodide comes without NumPy, so its WebAssembly wheel is taken from the Python package index.
const NUMPY = {
  version: "2.6.0rc1",
  python: "3.14",
  platform: "pyemscripten_2026_0_wasm32",
  file_name: "numpy-2.6.0rc1-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
  sha256: "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
};

function copyKatex(source, target) {
  // Every browser that can run the rest reads WOFF2, so the other two formats are left out.
  const sheet = fs.readFileSync(path.join(source, "dist/katex.min.css"), "utf8");
  fs.writeFileSync(path.join(target, "katex.css"), sheet.replace(/,url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ""));
  const filter = (file) => !/\.(woff|ttf)$/.test(file);
  fs.cpSync(path.join(source, "dist/fonts"), path.join(target, "fonts"), { recursive: true, filter });
}

function copyPdfjs(source, target) {
  fs.copyFileSync(path.join(source, "legacy/build/pdf.worker.min.mjs"), path.join(target, "pdf.worker.js"));
  const filter = (file) => !/quickjs/i.test(path.basename(file)); // It runs a PDF's own scripts, which we never do.
  for (const folder of ["cmaps", "iccs", "standard_fonts", "wasm"]) {
    fs.cpSync(path.join(source, folder), path.join(target, folder), { recursive: true, filter });
  }
}

async function copyPyodide(source, target, stamp) {
  for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]) {
    fs.copyFileSync(path.join(source, name), path.join(target, name));
  }
  const [library, wheel] = await precompiled(source, stamp);
  fs.copyFileSync(library, path.join(target, "python_stdlib.zip"));
  fs.copyFileSync(wheel, path.join(target, NUMPY.file_name));
  // The lock lists only what is served here, so that loadPackage("numpy") finds our wheel and nothing else is tried.
  const lock = JSON.parse(fs.readFileSync(path.join(source, "pyodide-lock.json"), "utf8"));
  const { version, file_name } = NUMPY;
  lock.packages = { numpy: { ...lock.packages.numpy, version, file_name, sha256: sha256(fs.readFileSync(wheel)) } };
  fs.writeFileSync(path.join(target, "pyodide-lock.json"), JSON.stringify(lock));
}

/** The paths of the standard library and of NumPy's wheel, as precompile.py leaves them. */
async function precompiled(source, stamp) {
  const files = ["library", "wheel"].map((name) => path.join(CACHE, `${stamp.slice(0, 16)}-${name}.zip`));
  if (files.every((file) => fs.existsSync(file))) return files;
  const { loadPyodide } = await import("pyodide");
  const python = await loadPyodide({ indexURL: source });
  const wheel = numpyWheel();
  await python.loadPackage(wheel, { messageCallback() {} });
  python.FS.writeFile("/tmp/numpy.whl", fs.readFileSync(wheel));
  const archives = python.runPython(`${fs.readFileSync(PRECOMPILE, "utf8")}\nprecompile("/tmp/numpy.whl")`).toJs();
  files.forEach((file, index) => {
    fs.writeFileSync(`${file}.${process.pid}`, archives[index]);
    fs.renameSync(`${file}.${process.pid}`, file);
  });
  return files;
}

function numpyWheel() {
  const wheel = path.join(CACHE, NUMPY.file_name);
  if (!fs.existsSync(wheel)) {
    const options = ["--quiet", "--no-deps", "--only-binary=:all:", `--dest=${CACHE}`];
    const wanted = [`--python-version=${NUMPY.python}`, `--platform=${NUMPY.platform}`, `numpy==${NUMPY.version}`];
    execFileSync(process.env.PYTHON ?? "python3", ["-m", "pip", "download", ...options, ...wanted], { stdio: "inherit" });
  }
  if (sha256(fs.readFileSync(wheel)) !== NUMPY.sha256) {
    fs.rmSync(wheel);
    throw new Error(`${NUMPY.file_name} did not have the expected SHA-256 and was removed. Build again.`);
  }
  return wheel;
}

const COPIES = [
  { name: "katex", folder: "katex", copy: copyKatex },
  { name: "pdfjs-dist", folder: "pdfjs", copy: copyPdfjs },
  { name: "pyodide", folder: "pyodide", copy: copyPyodide },
];

export const VENDORED = COPIES.map(({ name }) => name);

/** Copies each library's files, unless neither the library nor these scripts have changed since the last time. */
export async function copyVendored() {
  for (const { name, folder, copy } of COPIES) {
    const source = path.join(PACKAGES, name);
    const target = path.join(BUILT, folder);
    const stampFile = path.join(target, ".stamp");
    const stamp = createHash("sha256")
      .update(fs.readFileSync(path.join(source, "package.json")))
      .update(fs.readFileSync(new URL(import.meta.url)))
      .update(fs.readFileSync(PRECOMPILE))
      .digest("hex");
    if (fs.existsSync(stampFile) && fs.readFileSync(stampFile, "utf8") === stamp) continue;
    fs.rmSync(target, { recursive: true, force: true });
    fs.mkdirSync(target, { recursive: true });
    await copy(source, target, stamp);
    fs.writeFileSync(stampFile, stamp);
  }
}
