// Typesets `<span class="math">TeX</span>`. KaTeX is fetched by the first page that has any.
import { hasChemistry, optionsFor } from "./typesetting.ts";

let loading;

// A formula or table that is wider than its room takes the focus, so that keys can scroll it.
const widths = new ResizeObserver((changes) => {
  for (const { target } of changes) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});

function loadKatex() {
  if (!loading) {
    const built = document.querySelector('script[src*="built/main"]').src;
    const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("katex/katex.css", built) });
    const styled = new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
    document.head.append(sheet);
    loading = Promise.all([import("katex"), styled]).then(([module]) => module.default);
  }
  return loading;
}

export function showRejected(span, tex, error) {
  const source = Object.assign(document.createElement("code"), { textContent: tex });
  const reason = Object.assign(document.createElement("small"), { textContent: error.rawMessage ?? error.message });
  span.classList.add("math-rejected");
  span.replaceChildren(source, " ", reason);
}

/** Typesets the formulas under `root` that are not set yet. Each keeps its TeX in `data-tex`. */
export async function typeset(root) {
  for (const table of root.querySelectorAll("table")) widths.observe(table);
  const waiting = () => root.querySelectorAll(".math:not([data-tex])");
  if (!waiting().length) return;
  const katex = await loadKatex();
  // Offline, only the chemistry stays as TeX.
  if ([...waiting()].some((span) => hasChemistry(span.dataset.source ?? span.textContent))) await import("katex/contrib/mhchem").catch(() => {});
  for (const span of waiting()) {
    const tex = (span.dataset.tex = span.dataset.source ?? span.textContent);
    const before = span.textContent;
    const options = optionsFor(span);
    try {
      katex.render(tex, span, options);
      if (options.displayMode) widths.observe(span);
    } catch (error) {
      if ("source" in span.dataset) span.textContent = before; // An excerpt has it in ordinary characters.
      else showRejected(span, tex, error);
    }
  }
}
