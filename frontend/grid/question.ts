// The form "Which rows are theirs?". It edits the same document as the grid, so it is kept and sent in the same way.
import {
  type Column,
  confirmation,
  directed,
  directionOf,
  isGuessed,
  metricsOf,
  type Row,
  roleOf,
  type Sheet,
  setTogether,
  withoutGroup,
} from "./answer.ts";

const MOST_NAMED = 3;

function find<Found extends HTMLElement = HTMLElement>(root: ParentNode, selector: string): Found {
  return root.querySelector(selector) as Found;
}

function say(element: HTMLElement, words: string) {
  if (element.textContent !== words) element.textContent = words;
}

export class Question {
  #root: HTMLDetailsElement;
  #edit: (patch: object) => void;
  #sheet!: Sheet;
  #shape = "";
  #wasAsking = false;
  #isAwaited = false;
  #wasOvertaken = false;
  #updates: (() => void)[] = [];
  /** What a ticked row was before, and is again when it is unticked. */
  #otherwise = new Map<string, string>();

  constructor(root: HTMLDetailsElement, edit: (patch: object) => void) {
    this.#root = root;
    this.#edit = edit;
    const within = find<HTMLInputElement>(root, "[data-groups] input");
    within.addEventListener("change", () => edit({ within_groups: within.checked }));
    for (const button of root.querySelectorAll<HTMLButtonElement>("[data-directions] button")) {
      button.addEventListener("click", () => edit(directed(setTogether(this.#sheet), button.value)));
    }
    find(root, "[data-confirm]").addEventListener("click", () => this.#confirm());
    root.addEventListener("toggle", () => this.#draw());
  }

  /** `state` is the store's. */
  show(sheet: Sheet, state: string) {
    const isFirst = !this.#sheet;
    this.#sheet = sheet;
    const isAsking = !sheet.document.confirmed && sheet.rows.some(({ method }) => method);
    // While the reader works in the grid, the form must not open and push that away.
    const isTyped = !isFirst && Boolean(document.activeElement?.closest("table"));
    if (isAsking && !this.#wasAsking && !isTyped) this.#root.open = true;
    this.#wasAsking = isAsking;
    this.#root.classList.toggle("is-unanswered", !sheet.document.confirmed);
    say(find(this.#root, "[data-answer]"), this.#answer());
    if (this.#isAwaited && state !== "saving") this.#turnToVerdict(state);
    this.#draw();
  }

  get isOpen(): boolean {
    return this.#root.open;
  }

  /** Opens it and gives it the focus. False if there are no rows to ask about. */
  ask(): boolean {
    if (!this.#sheet.rows.length) return false;
    this.#root.open = true;
    find(this.#root, "summary").focus();
    return true;
  }

  #confirm() {
    this.#wasOvertaken = false;
    this.#root.open = false;
    find(this.#root, "summary").focus();
    this.#edit(confirmation(this.#sheet));
    this.#isAwaited = true;
  }

  #turnToVerdict(state: string) {
    this.#isAwaited = false;
    if (state !== "saved") return;
    this.#wasOvertaken = !this.#sheet.document.confirmed;
    if (!this.#wasOvertaken) this.#root.dispatchEvent(new Event("grid:answered", { bubbles: true }));
  }

  #hint() {
    const unweighed = this.#root.querySelector(".is-open") ? "A column with a “?” is not weighed." : "";
    if (this.#sheet.document.confirmed) return unweighed;
    if (this.#wasOvertaken) return "The rows were changed in another window. Check them again.";
    if (!this.#theirs().length) return "No row is ticked, so there will be no gap.";
    const guessed = this.#root.querySelector(".is-guessed")
      ? "Ticks and dashed boxes are guesses."
      : "The ticks are a guess.";
    return `${guessed} ${unweighed}`.trim();
  }

  #theirs() {
    return this.#sheet.rows.filter((row) => roleOf(row) === "proposed");
  }

  #label(row: Row) {
    const label = this.#sheet.answer.labels[row.id];
    const method = row.method ?? "";
    return label?.startsWith(method) ? label : method || `Row ${this.#sheet.rows.indexOf(row) + 1}`;
  }

  #answer() {
    if (!this.#sheet.document.confirmed) return "Nothing is compared until you confirm.";
    const names = [...new Set(this.#theirs().map((row) => row.method || this.#label(row)))];
    const more = names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : "";
    return names.slice(0, MOST_NAMED).join(", ") + more || "None";
  }

  #draw() {
    if (!this.#root.open) return;
    const { rows, document } = this.#sheet;
    const metrics = metricsOf(this.#sheet);
    const hasGroups = new Set(rows.map(({ group }) => group ?? "")).size > 1;
    const headings = rows.map(({ group }) => (hasGroups ? (group ?? "") : ""));
    const shape = JSON.stringify([headings, [...rows, ...metrics].map(({ id }) => id)]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#updates = [];
      find(this.#root, "[data-rows]").replaceChildren(...rows.flatMap((_, place) => this.#rowParts(place, headings)));
      find(this.#root, "[data-columns]").replaceChildren(...metrics.map((column) => this.#columnPart(column)));
    }
    for (const update of this.#updates) update();
    find(this.#root, "[data-groups]").hidden = !hasGroups;
    find<HTMLInputElement>(this.#root, "[data-groups] input").checked = Boolean(document.within_groups);
    find(this.#root, "[data-directions]").hidden = !metrics.length;
    const scope = setTogether(this.#sheet).length < metrics.length ? "The rest" : "All";
    for (const part of this.#root.querySelectorAll<HTMLElement>("[data-scope]")) say(part, scope);
    for (const button of this.#root.querySelectorAll<HTMLElement>("[data-directions] button")) {
      button.hidden = metrics.length < 2;
    }
    say(find(this.#root, "[data-hint]"), this.#hint());
  }

  #copy(name: string) {
    return find<HTMLTemplateElement>(this.#root, `template[data-${name}]`).content.firstElementChild?.cloneNode(
      true,
    ) as HTMLElement;
  }

  #rowParts(place: number, headings: string[]): HTMLElement[] {
    const part = this.#copy("row");
    const [tick, other] = [find<HTMLInputElement>(part, "input"), find<HTMLSelectElement>(part, "select")];
    const row = () => this.#sheet.rows[place] as Row;
    const { id } = row();
    const set = (role: string) => this.#edit({ rows: { [id]: { role } } });
    tick.addEventListener("change", () => set(tick.checked ? "proposed" : (this.#otherwise.get(id) ?? "baseline")));
    other.addEventListener("change", () => set(other.value));
    this.#updates.push(() => {
      const [role, label] = [roleOf(row()), this.#label(row())];
      say(find(part, "span"), withoutGroup(label, headings[place]));
      other.ariaLabel = `${label} counts as`;
      tick.checked = other.hidden = role === "proposed";
      if (!tick.checked) this.#otherwise.set(id, role);
      other.value = this.#otherwise.get(id) ?? "baseline";
    });
    if (headings[place] === (headings[place - 1] ?? "")) return [part];
    const heading = this.#copy("group");
    heading.textContent = headings[place] || "Other rows";
    return [heading, part];
  }

  #columnPart({ id }: Column): HTMLElement {
    const part = this.#copy("column");
    const select = find<HTMLSelectElement>(part, "select");
    const column = () => this.#sheet.columns.find((each) => each.id === id) as Column;
    select.addEventListener("change", () => this.#edit(directed([column()], select.value)));
    this.#updates.push(() => {
      say(find(part, "span"), column().name || `Column ${this.#sheet.columns.indexOf(column()) + 1}`);
      select.value = directionOf(this.#sheet, column());
      select.className = !select.value ? "is-open" : isGuessed(this.#sheet, column()) ? "is-guessed" : "";
    });
    return part;
  }
}
