// Goes inside an exported page, to typeset its formulas. One that KaTeX rejects shows its source.
import katex from "katex";

const macros = {};
for (const span of document.querySelectorAll(".math")) {
  const displayMode = span.hasAttribute("data-display");
  katex.render(span.dataset.source ?? span.textContent, span, { displayMode, macros, throwOnError: false, strict: "ignore", maxSize: 30 });
}
