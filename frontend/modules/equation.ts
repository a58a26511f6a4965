// An equation that the reader has kept: typeset, or else as its page prints it.
import { typeset } from "../lib/math.js";

export default async function (figure: HTMLElement): Promise<void> {
  await typeset(figure).catch(() => {});
  const [math, picture] = [figure.querySelector<HTMLElement>(".math"), figure.querySelector("img")];
  if (!math || math.querySelector(".katex")) return;
  if (picture) [math.hidden, picture.hidden] = [true, false];
  else math.textContent = math.dataset.source ?? "";
}
