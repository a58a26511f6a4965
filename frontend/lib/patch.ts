// Brings a part of the page up to date by changing only what differs, so that whatever the reader is doing there goes on.
declare const htmx: { process(root: Element): void; defineExtension(name: string, extension: object): void };

// With hx-ext="patch" and hx-swap="patch", htmx patches an element's contents instead of replacing them.
htmx.defineExtension("patch", {
  handleSwap(style: string, target: Element, contents: DocumentFragment) {
    if (style !== "patch") return false;
    const fresh = target.cloneNode() as Element;
    fresh.append(contents);
    patch(target, fresh);
    return true;
  },
});

// An element with a script of its own no longer looks as the server sent it, so it is compared by what was sent.
const sentAs = new WeakMap<Element, string>();

/**
 * Makes `live` look like `fresh`, which is used up. Ticks, typed text, open folds and the focus stay,
 * and so does all of an element with `data-untouched`.
 */
export function patch(live: Element, fresh: Element): void {
  const focused = document.activeElement;
  for (const scripted of fresh.querySelectorAll("[data-module]")) sentAs.set(scripted, scripted.outerHTML);
  patchElement(live, fresh);
  // A row that had to move has lost it.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  htmx.process(live);
  live.dispatchEvent(new CustomEvent("htmx:load", { bubbles: true }));
}

function patchElement(live: Element, fresh: Element): void {
  if (live.hasAttribute("data-untouched")) return;
  for (const name of new Set([...live.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === live.getAttribute(name) || belongsToTheReader(live, name)) continue;
    if (value === null) live.removeAttribute(name);
    else live.setAttribute(name, value);
  }
  const spare = [...live.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((old) => corresponds(old, child));
    const [old] = at < 0 ? [] : spare.splice(at, 1);
    if (!old) return child;
    if (!(old instanceof Element && child instanceof Element)) {
      if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
    } else if (!sentAs.has(old)) patchElement(old, child);
    return old;
  });
  for (const gone of spare) gone.remove();
  arrange(live, wanted);
}

/** Elements that are in order already stay where they are, and the words between them move instead. */
function arrange(parent: Element, wanted: ChildNode[]): void {
  let previous: ChildNode | null = null;
  for (const child of wanted) {
    const place: ChildNode | null = previous ? previous.nextSibling : parent.firstChild;
    let next: ChildNode | null = place;
    while (next && next !== child && !(next instanceof Element)) next = next.nextSibling;
    if (next !== child) parent.insertBefore(child, place);
    else if (place !== child) child.after(...between(place, child));
    previous = child;
  }
}

function between(first: ChildNode | null, end: ChildNode): ChildNode[] {
  return first && first !== end ? [first, ...between(first.nextSibling, end)] : [];
}

function corresponds(old: Node, fresh: Node): boolean {
  if (!(old instanceof Element && fresh instanceof Element)) return old.nodeType === fresh.nodeType;
  if (old.hasAttribute("data-module") || sentAs.has(fresh)) return sentAs.get(old) === sentAs.get(fresh);
  const same = (name: string) => old.getAttribute(name) === fresh.getAttribute(name);
  // A button must not come to do something else under the reader's finger.
  return old.tagName === fresh.tagName && ["id", "name", "formaction"].every(same);
}

/** Each answer has a new CSRF token, and the old one is as good. */
function belongsToTheReader(element: Element, attribute: string): boolean {
  return attribute === "open" || element.matches("[name=csrfmiddlewaretoken]");
}
