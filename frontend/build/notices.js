// Collects the licences of every package whose code or fonts reach the browser.
import fs from "node:fs";
import path from "node:path";
import { BUILT, PACKAGES } from "./paths.js";

function noticeOf(name) {
  const folder = path.join(PACKAGES, name);
  const { version, license, homepage } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const texts = fs
    .readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => fs.readFileSync(path.join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, homepage, ...texts].filter(Boolean).join("\n\n");
}

export function writeNotices(bundledFiles, vendoredPackages) {
  const bundled = bundledFiles.map((file) => file.match(/^node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1]).filter(Boolean);
  const names = [...new Set([...bundled, ...vendoredPackages])].sort();
  fs.writeFileSync(path.join(BUILT, "THIRD-PARTY-NOTICES.txt"), names.map(noticeOf).join(`\n\n${"-".repeat(80)}\n\n`) + "\n");
}
