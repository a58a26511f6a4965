// Unsent comments wait in the browser, for each account and each reading or note.

const prefix = () => `threepass:comment:${document.body.dataset.account}:${document.getElementById("composer").dataset.scope}:`;

/** One key for each thing that a comment can be about. */
export const keyOf = ({ url, fields = {} }) => prefix() + JSON.stringify([url, fields]);

export function keep(target, body) {
  try {
    if (body.trim()) localStorage.setItem(keyOf(target), JSON.stringify({ ...target, body }));
    else localStorage.removeItem(keyOf(target));
  } catch {
    // Storage is full or forbidden; the words are still in their field.
  }
}

export function kept() {
  try {
    const mine = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
    return mine.map((key) => JSON.parse(localStorage.getItem(key)));
  } catch {
    return [];
  }
}
