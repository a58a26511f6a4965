// Goes inside an exported page, to typeset its formulas. One that KaTeX rejects shows its source.
import katex from "katex";
import "katex/contrib/mhchem";
import { optionsFor } from "../lib/typesetting.ts";

for (const span of document.querySelectorAll(".math")) {
  katex.render(span.dataset.source ?? span.textContent, span, { ...optionsFor(span), throwOnError: false });
}
