// Unsent texts in the browser's storage. Each page writes under keys of its own, so two tabs never overwrite each other.
import { Drawer } from "../lib/drawer.ts";

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const PAGE = randomId();
const drawer = new Drawer("unsent");

export const keyFor = (url) => `${PAGE}:${url}`;

/** False where storage is full or forbidden. */
export const put = (key, entry) => drawer.put(key, { ...entry, at: Date.now() });

export const remove = (key) => drawer.remove(key);

/** This account's entries, newest first. */
export const entries = () => [...drawer.entries()].map(([key, entry]) => ({ ...entry, key })).sort((a, b) => b.at - a.at);
