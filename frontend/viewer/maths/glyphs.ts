// Finds a paper's symbols in what KaTeX has typeset, by comparing it with the same symbols typeset alone.
import { typesetTex } from "./showing.ts";

/** A letter in its font and with its accent, and each of its subscripts and superscripts. */
interface Shape {
  base: string;
  scripts: string[];
}

const FONT = /^(?:math(?!normal)|boldsymbol)/;
const ACCENTED = ".katex-accent, .overline, .katex-overline";

const isOneLetter = (atom: Element) => spell(atom).replace(/math[a-z]+|boldsymbol/g, "").length <= 2;

function spell(element: Element): string {
  if (element.matches(".msupsub, .vlist-s")) return "";
  if (element.matches("svg, .overline-line")) return "~";
  if (element.children.length) return [...element.children].map(spell).join("");
  const font = [...element.classList].filter((name) => FONT.test(name)).join();
  return [...(element.textContent ?? "").trim()].map((letter) => font + letter).join("");
}

/** As the K and the V of `W^{KV}`, which are no symbols. */
function isInALabel(element: Element): boolean {
  const isCapital = (each: Element | null) => /^[A-Z]$/.test(each?.textContent ?? "");
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  return element.matches(".msupsub .mathnormal") && isCapital(element) && neighbours.some(isCapital);
}

function shapeOf(atom: Element): Shape {
  const rows = atom.querySelectorAll(":scope > .msupsub > .vlist-t > .vlist-r > .vlist > span");
  const whole = (row: Element): string => spell(row) + [...row.querySelectorAll(".msupsub > *")].map(spell).join("");
  return { base: spell(atom), scripts: [...rows].map(whole).filter(Boolean) };
}

/** KaTeX puts neighbouring letters into one element, though each is a symbol. */
function separateLetters(math: Element): void {
  for (const run of math.querySelectorAll<HTMLElement>(".mord.mathnormal")) {
    const letters = [...(run.textContent ?? "")];
    if (letters.length < 2 || run.children.length) continue;
    const spans = letters.map((letter) => Object.assign(run.cloneNode() as HTMLElement, { textContent: letter }));
    for (const span of spans.slice(0, -1)) span.style.marginRight = "";
    run.replaceWith(...spans);
  }
}

/** A symbol that is several atoms, such as `f(x)`, is known by its first. */
export async function shapesOf(symbols: string[]): Promise<(Shape | undefined)[]> {
  const typeset = await Promise.all(symbols.map((tex) => typesetTex(tex)));
  return typeset.map((math) => {
    const atoms = [...(math?.querySelectorAll(".katex-html > * > :is(.mord, .mop, .mopen, .mbin, .mrel)") ?? [])];
    const [first, second] = atoms;
    return first && (!second || second.matches(".mopen")) ? shapeOf(first) : undefined;
  });
}

/**
 * Gives each symbol in `math` its index as `data-symbol`, and returns those indices.
 * A symbol may be printed with more scripts than it was defined with, but not with others.
 */
export function markSymbols(math: Element, shapes: (Shape | undefined)[]): number[] {
  const found = new Set<number>();
  const fits = (shape: Shape | undefined, { base, scripts }: Shape) =>
    shape?.base === base && shape.scripts.every((script) => scripts.includes(script));

  function visit(element: Element): void {
    if (isInALabel(element)) return;
    const isAtom = element instanceof HTMLElement && element.matches(".mord, .mop");
    const printed = isAtom && shapeOf(element);
    const fitting = printed ? shapes.filter((shape) => fits(shape, printed)) : [];
    const [best] = fitting.sort((one, other) => (other?.scripts.length ?? 0) - (one?.scripts.length ?? 0));
    // A group that only wraps a symbol has the same base, but hides its scripts.
    const wraps = !element.querySelector(":scope > .msupsub") && element.querySelector(".msupsub");
    if (isAtom && best && !wraps) {
      element.dataset.symbol = String(shapes.indexOf(best));
      found.add(shapes.indexOf(best));
    }
    // A letter with a script or an accent is not that letter alone, unless it was found to be so just now.
    const isLetter = printed && (printed.scripts.length > 0 || element.matches(ACCENTED)) && isOneLetter(element);
    const inner = (best && !wraps) || isLetter ? ":scope > .msupsub" : ":scope > *";
    for (const child of element.querySelectorAll(inner)) visit(child);
  }

  separateLetters(math);
  for (const root of math.querySelectorAll(".katex-html")) visit(root);
  return [...found];
}
