import { csrfToken } from "../lib/http.js";

const TIMEOUT_MS = 20_000;
const KEEPALIVE_CHARACTERS = 8000; // Browsers let only small requests outlive their page.

/** Posts fields, and names the outcome: saved, conflict, refused, signed-out or offline. Never throws. */
export async function post(url, fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  try {
    const response = await fetch(url, {
      method: "POST",
      body: form,
      headers: { "X-CSRFToken": csrfToken(), "X-Requested-With": "fetch" },
      redirect: "manual",
      keepalive: fields.body?.length + (fields.base?.length ?? 0) < KEEPALIVE_CHARACTERS,
      signal: fields.file ? null : AbortSignal.timeout(TIMEOUT_MS),
    });
    const type = response.headers.get("Content-Type") ?? "";
    const answer = type.includes("json") ? await response.json() : null;
    // A full disk or an absent database is told in a plain sentence.
    const error = type.startsWith("text/plain") && response.status !== 401 ? await response.text() : undefined;
    return { error, ...answer, outcome: outcomeOf(response, answer) };
  } catch {
    return { outcome: "offline" };
  }
}

function outcomeOf({ type, status, ok }, answer) {
  if (type === "opaqueredirect" || status === 401 || (status === 403 && !answer)) return "signed-out";
  if (ok && answer) return "saved";
  if (status === 409) return "conflict";
  return ok || status >= 500 || status === 429 ? "offline" : "refused";
}
