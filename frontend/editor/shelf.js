// Unsent texts in the browser's storage. Each page writes under keys of its own, so two tabs never overwrite each other.

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const PAGE = randomId();
const prefix = (account) => `threepass:unsent:${account}:`;

export const keyFor = (account, url) => `${prefix(account)}${PAGE}:${url}`;

/** False where storage is full or forbidden. */
export function put(key, entry) {
  try {
    localStorage.setItem(key, JSON.stringify({ ...entry, at: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export function remove(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Nothing was stored either.
  }
}

/** This account's entries, newest first. */
export function entries(account) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix(account)))
      .map((key) => ({ ...JSON.parse(localStorage.getItem(key)), key }))
      .sort((a, b) => b.at - a.at);
  } catch {
    return [];
  }
}
