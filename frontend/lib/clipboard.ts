import { toast } from "./toast.js";

/** Browsers give the clipboard only to HTTPS and localhost. Elsewhere the reader is shown the text. */
export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    prompt("The browser did not allow copying. Copy it from here:", text);
  }
}
