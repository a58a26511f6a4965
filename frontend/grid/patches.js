// JSON merge patches (RFC 7386) on a grid whose rows and columns are keyed by id. null removes.

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export function applied(target, patch) {
  if (!isObject(patch)) return patch;
  const result = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = applied(result[key], value);
  }
  return result;
}

/** The patch that takes `patch` back. */
export function inverse(target, patch) {
  if (!isObject(patch) || !isObject(target)) return target ?? null;
  // Taking back a row's first cell must not remove the cells that another window added since.
  const old = (key) => target[key] ?? (key === "cells" ? {} : null);
  return Object.fromEntries(Object.entries(patch).map(([key, value]) => [key, inverse(old(key), value)]));
}

/** One patch that does what both do. No single patch can say "remove this and make it anew": that gives undefined. */
export function composed(first, second) {
  if (!isObject(second) || first === undefined) return second;
  if (first === null) return undefined;
  const both = { ...first };
  for (const [key, value] of Object.entries(second)) {
    both[key] = composed(first[key], value);
    if (both[key] === undefined) return undefined;
  }
  return both;
}

/** A version 4 UUID. `crypto.randomUUID` is missing on plain HTTP, as in a lab's own network. */
export function newKey() {
  const digit = () => crypto.getRandomValues(new Uint8Array(1))[0] & 15;
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (mark) =>
    (mark === "x" ? digit() : (digit() & 3) | 8).toString(16),
  );
}
