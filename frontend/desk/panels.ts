// Fetches the HTML of the desk's panels.
import { flushEditors } from "../lib/editors.js";
import { libraryHeader } from "../lib/http.js";

/** The copies that stand in while the server is away, by path. */
const spares = new Map<string, string>();

/** Null where the address leads to something else than a panel, such as the login. It rejects without a server. */
async function request(url: URL): Promise<string | null> {
  const headers = { "X-Panel": "1", "X-Requested-With": "fetch", ...libraryHeader };
  const response = await fetch(url, { headers });
  if (response.status >= 500) throw new Error(response.statusText);
  return response.ok && new URL(response.url).pathname === url.pathname ? response.text() : null;
}

export async function fetchPanel(url: URL): Promise<string | null> {
  await flushEditors(); // A panel may show what was typed a moment ago in another.
  try {
    return await request(url);
  } catch (error) {
    const spare = spares.get(url.pathname);
    if (spare) return spare;
    throw error;
  }
}

export async function keepSpare(url: URL): Promise<void> {
  const html = await request(url).catch(() => null);
  if (html) spares.set(url.pathname, html);
}
