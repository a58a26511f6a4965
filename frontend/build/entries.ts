// The scripts that pages ask for by name: those of frontend/modules/ and frontend/standalone/.
import fs from "node:fs";
import path from "node:path";
import type { Plugin } from "esbuild";

/** The path of each script in a folder, by its name. Tests and type declarations are left out. */
export function scriptsIn(folder: string): Record<string, string> {
  const scripts = new Map<string, string>();
  for (const file of fs.readdirSync(folder).sort()) {
    if (!/^[^.].*(?<!\.test|\.d)\.[jt]s$/.test(file)) continue;
    const { name } = path.parse(file);
    if (scripts.has(name)) throw new Error(`${folder} has both ${name}.js and ${name}.ts. Delete ${name}.js.`);
    scripts.set(name, path.join(folder, file));
  }
  return Object.fromEntries(scripts);
}

// These take the reader's first keys. Fetched on demand, they would come after those keys on a slow connection.
const IN_MAIN = ["add-box", "desk", "note-chooser", "search", "shelf"];

/**
 * Provides `loadModule(name)` from "virtual:modules", which imports that script of the folder.
 * esbuild's glob imports cannot do this: they need the file's ending, and would bundle the tests.
 */
export function moduleLoader(folder: string): Plugin {
  const imports: string[] = [];
  const cases = Object.entries(scriptsIn(folder)).map(([name, file], index) => {
    const label = `case ${JSON.stringify(name)}:`;
    if (!IN_MAIN.includes(name)) return `${label} return import(${JSON.stringify(file)});`;
    imports.push(`import * as module${index} from ${JSON.stringify(file)};`);
    return `${label} return Promise.resolve(module${index});`;
  });
  const contents = `${imports.join("\n")}
  export function loadModule(name) {
    switch (name) { ${cases.join("\n")} }
    throw new Error("There is no module named " + name);
  }`;
  return {
    name: "module-loader",
    setup(build) {
      build.onResolve({ filter: /^virtual:modules$/ }, () => ({ path: "modules", namespace: "virtual" }));
      build.onLoad({ filter: /^modules$/, namespace: "virtual" }, () => ({ contents, resolveDir: folder }));
    },
  };
}
