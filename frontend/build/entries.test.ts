import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type TestContext, test } from "node:test";
import { build } from "esbuild";
import { moduleLoader, scriptsIn } from "./entries.ts";

function folderWith(context: TestContext, files: Record<string, string>): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "threepass-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), content);
  return folder;
}

test("tests, declarations and hidden files are not scripts", (context) => {
  const names = ["grid.js", "latest.ts", "latest.test.ts", "globals.d.ts", ".#latest.ts", "data.json"];
  const folder = folderWith(context, Object.fromEntries(names.map((name) => [name, ""])));
  assert.deepEqual(scriptsIn(folder), { grid: path.join(folder, "grid.js"), latest: path.join(folder, "latest.ts") });
});

test("a script that was rewritten must not leave its JavaScript behind", (context) => {
  const folder = folderWith(context, { "grid.js": "", "grid.ts": "" });
  assert.throws(() => scriptsIn(folder), /Delete grid\.js/);
});

test("a bundle loads a module by its name, in either language", async (context) => {
  const folder = folderWith(context, {
    "plain.js": 'export default "JavaScript";',
    "typed.ts": 'export default "TypeScript" satisfies string;',
  });
  const { outputFiles } = await build({
    stdin: { contents: 'export * from "virtual:modules";' },
    plugins: [moduleLoader(folder)],
    bundle: true,
    format: "esm",
    write: false,
  });
  const { loadModule } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? "")}`);
  assert.equal((await loadModule("plain")).default, "JavaScript");
  assert.equal((await loadModule("typed")).default, "TypeScript");
  assert.throws(() => loadModule("misspelt"), /no module named misspelt/);
});
