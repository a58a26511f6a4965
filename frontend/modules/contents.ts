// The contents of a paper's page. Its sections arrive in several requests, so the list is made from the page itself.
const SECTIONS = "#paper-body :is(.section[id], [data-contents]):not([data-empty])";
// A section is the current one once its top has risen to this part of the window's height.
const READING_LINE = 0.25;

export default function (nav: HTMLElement): void {
  const list = nav.querySelector("ul") as HTMLElement;
  const links = new Map<string, HTMLAnchorElement>();
  const sections = () => [...document.querySelectorAll<HTMLElement>(SECTIONS)];

  function linkTo(section: HTMLElement): HTMLAnchorElement {
    const link = Object.assign(document.createElement("a"), { href: `#${section.id}` });
    link.textContent = section.querySelector("h2")?.textContent ?? "";
    link.addEventListener("click", () => {
      const target = document.getElementById(section.id);
      if (target instanceof HTMLDetailsElement) target.open = true;
    });
    document.createElement("li").append(link);
    return link;
  }

  function fill(): void {
    const ids = new Set(sections().map((section) => section.id));
    for (const [id, link] of links) if (!ids.has(id) && links.delete(id)) link.parentElement?.remove();
    for (const [at, section] of sections().entries()) {
      if (links.has(section.id)) continue;
      const link = linkTo(section);
      links.set(section.id, link);
      list.insertBefore(link.parentElement as HTMLElement, list.children[at] ?? null);
    }
    markCurrent();
  }

  function markCurrent(): void {
    const all = sections();
    const top = (section: HTMLElement) => section.getBoundingClientRect().top;
    // The last sections cannot rise that far, so at the page's end the one that was asked for counts.
    const atTheEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    const askedFor = atTheEnd && all.find((section) => `#${section.id}` === location.hash && top(section) >= 0);
    const current = askedFor || all.findLast((section) => top(section) < innerHeight * READING_LINE) || all[0];
    for (const [id, link] of links) {
      const was = link.ariaCurrent;
      link.ariaCurrent = id === current?.id ? "location" : null;
      if (link.ariaCurrent && !was) list.scrollLeft = link.offsetLeft - (list.clientWidth - link.offsetWidth) / 2;
    }
  }

  fill();
  document.addEventListener("htmx:afterSettle", fill);
  for (const name of ["scroll", "hashchange"]) addEventListener(name, markCurrent, { passive: true });
}
