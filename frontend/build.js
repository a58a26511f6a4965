// Builds everything that the browser loads into static/built/. Run: node frontend/build.js
import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import { moduleLoader, scriptsIn } from "./build/entries.ts";
import { writeNotices } from "./build/notices.js";
import { BUILT, FRONTEND, ROOT } from "./build/paths.js";
import { copyVendored, VENDORED } from "./build/vendored.js";

const shared = {
  absWorkingDir: ROOT,
  outdir: BUILT,
  bundle: true,
  minify: true,
  metafile: true,
  preserveSymlinks: true,
  target: "es2022",
  logLevel: "warning",
};

function filesIn(folder, extension) {
  const directory = path.join(FRONTEND, folder);
  const names = fs.existsSync(directory) ? fs.readdirSync(directory) : [];
  return names
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => `./frontend/${folder}/${name}`);
}

function buildModules() {
  return esbuild.build({
    ...shared,
    entryPoints: ["frontend/main.js"],
    plugins: [moduleLoader(path.join(FRONTEND, "modules"))],
    format: "esm",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
  });
}

function buildClassicScripts() {
  const entryPoints = scriptsIn(path.join(FRONTEND, "standalone"));
  return esbuild.build({ ...shared, entryPoints, format: "iife", loader: { ".py": "text" } });
}

// Sheets cascade in the order of their names, so the numbered ones come first.
function buildStyles() {
  const imports = filesIn("styles", ".css").map((sheet) => `@import "${sheet}";`);
  return esbuild.build({
    ...shared,
    outdir: undefined,
    outfile: path.join(BUILT, "main.css"),
    stdin: { contents: imports.join("\n"), loader: "css", resolveDir: ROOT },
    loader: { ".woff2": "file", ".woff": "file", ".svg": "file", ".png": "file", ".gif": "file" },
    assetNames: "assets/[name]-[hash]",
  });
}

for (const hashed of ["chunks", "assets"]) fs.rmSync(path.join(BUILT, hashed), { recursive: true, force: true });
// esbuild has already printed its errors.
const results = await Promise.all([buildModules(), buildClassicScripts(), buildStyles()]).catch(() => process.exit(1));
await copyVendored();
writeNotices(results.flatMap((result) => Object.keys(result.metafile.inputs)), VENDORED);
