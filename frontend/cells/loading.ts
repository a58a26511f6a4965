let editing: Promise<typeof import("./editing.ts")> | undefined;

/** Always the same promise, so that once it is kept an editor has its cells before the next key. `import` takes longer. */
export function loadEditing(): Promise<typeof import("./editing.ts")> {
  editing ??= import("./editing.ts");
  return editing;
}
