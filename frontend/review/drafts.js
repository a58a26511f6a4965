// Unsent comments wait in the browser, for each account and each reading or note.
import { Drawer } from "../lib/drawer.ts";

const drawer = new Drawer("comment");
const prefix = () => `${document.getElementById("composer").dataset.scope}:`;

/** One key for each thing that a comment can be about. */
export const keyOf = ({ url, fields = {} }) => prefix() + JSON.stringify([url, fields]);

export function keep(target, body) {
  if (body.trim()) drawer.put(keyOf(target), { ...target, body });
  else drawer.remove(keyOf(target));
}

export const kept = () => [...drawer.entries(prefix()).values()];
