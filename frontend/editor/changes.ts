// Changes to a text, in the form that both the server and CodeMirror use.

/** `insert` takes the place of what was between `from` and `to`. A list of them is in order, and counts in one text. */
export interface Change {
  from: number;
  to: number;
  insert: string;
}

export function applied(text: string, changes: Change[]): string {
  const parts = changes.map(({ from, insert }, index) => text.slice(changes[index - 1]?.to ?? 0, from) + insert);
  return parts.join("") + text.slice(changes.at(-1)?.to ?? 0);
}

/** One change that reaches from the first difference to the last. */
export function difference(old: string, text: string): Change {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (tail < most - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}

/** Changes to `sent`, moved to their places in `typed`. Null if they meet the typing, which the server must settle. */
export function rebased(changes: Change[], sent: string, typed: string): Change[] | null {
  if (sent === typed) return changes;
  const own = difference(sent, typed);
  const grown = typed.length - sent.length;
  const moved: Change[] = [];
  for (const change of changes) {
    const opensLine = change.from === change.to && change.insert.startsWith("\n");
    if (change.to < own.from) moved.push(change);
    else if (change.from > own.to || (change.from === own.to && opensLine)) {
      moved.push({ ...change, from: change.from + grown, to: change.to + grown });
    } else return null;
  }
  return moved;
}
