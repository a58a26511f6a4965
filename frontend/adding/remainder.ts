/** What the add box holds after an answer: the part of `sent` that was `left` over, and all that was typed since. */
export function remainder(now: string, sent: string, left: string): string {
  const taken = sent.trim();
  if (taken === left) return now;
  const at = now.indexOf(taken);
  const [before, after] = [now.slice(0, at), now.slice(at + taken.length)];
  // Once the reader has changed what was sent, if only by typing on to its end, it is theirs again.
  if (at < 0 || /[^\s,;]$/.test(before) || /^[^\s,;]/.test(after)) return now;
  return [before.trim(), left, after.replace(/^[\s,;]+/, "")].filter(Boolean).join("\n");
}
