import path from "node:path";
import { fileURLToPath } from "node:url";

export const FRONTEND = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
export const ROOT = path.dirname(FRONTEND);
export const BUILT = path.join(ROOT, "static", "built");
export const PACKAGES = path.join(ROOT, "node_modules");
