import { csrfToken } from "../lib/http.js";

const TIMEOUT_MS = 20_000;
const KEEPALIVE_CHARACTERS = 4000; // Browsers let only small requests outlive their page.

// For answers that come from before the view, and so bring no reason of their own.
const REASONS = {
  400: "It is larger than the server accepts.",
  413: "It is larger than the server accepts.",
  500: "The server has a fault, or cannot reach its database.",
  503: "The server cannot reach its database, or is restarting.",
  507: "The server’s disk is full.",
};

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
      keepalive: fields.body?.length < KEEPALIVE_CHARACTERS,
      signal: fields.file ? null : AbortSignal.timeout(TIMEOUT_MS),
    });
    const answer = response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
    return { error: REASONS[response.status], ...answer, outcome: outcomeOf(response, answer) };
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
