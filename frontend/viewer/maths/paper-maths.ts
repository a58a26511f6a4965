// What the server has read of the open file's maths. It is fetched once the first page shows.
import { fetchJson } from "../dom.js";
import { type PageText, prose } from "../page-text.js";
import type { PageBox, Place } from "../places.ts";
import type { Viewer } from "../viewer.js";
import { type Box, type Formula, holdsMiddle, ownersOf, piecesOf, type Token } from "./pieces.ts";

interface Known {
  /** The numbered equations come first. */
  formulas: Formula[];
  symbols: { tex: string; uses: PageBox[] }[];
  abbreviations: number;
  lists: Record<string, string>;
  /** Why an equation has no TeX. */
  lack: string;
  /** Whether the server has yet to read it. */
  pending?: boolean;
}

const TOKEN = /\p{L}+|\d+|\S/gu;
const LONGEST_SIGN = 3;

const overlap = (one: PageBox, { page, box: [x0, y0, x1, y1] }: PageBox) =>
  one.page === page && one.box[0] < x1 && one.box[2] > x0 && one.box[1] < y1 && one.box[3] > y0;

function tokensOf(text: PageText): Token[] {
  let end = 0;
  return text.runs.flatMap((run: { item: { str: string }; start: number }) =>
    [...run.item.str.matchAll(TOKEN)].map(({ 0: word, index }) => {
      const start = run.start + index;
      const gap = end ? text.text.slice(end, start) : "\n";
      end = start + word.length;
      return { text: word, gap, box: text.boxOf(run, start, end) as Box, alone: run.item.str.length <= LONGEST_SIGN };
    }),
  );
}

/** Sends `maths:loaded` on the pane whenever it knows something new, and `maths:missed` if it cannot. */
export class PaperMaths {
  readonly #viewer: Viewer;
  readonly #tokens = new WeakMap<PageText, Token[]>();
  #loading?: Promise<void>;
  #turn = 0;
  known: Known = { formulas: [], symbols: [], abbreviations: 0, lists: {}, lack: "" };

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    viewer.on("sheet:drawn", () => this.load(), { once: true });
    viewer.on("viewer:view", () => viewer.stack || this.load());
    addEventListener("online", () => this.load(), { signal: viewer.signal });
    viewer.onDocument("maths:changed", () => {
      this.#loading = this.#fetch();
    });
  }

  load(): Promise<void> {
    this.#loading ??= this.#fetch();
    return this.#loading;
  }

  /** The indices of the symbols that are printed in a box. */
  symbolsIn(box: PageBox): number[] {
    return this.known.symbols.flatMap(({ uses }, index) => (uses.some((use) => overlap(use, box)) ? [index] : []));
  }

  #touching({ boxes }: Place): Formula[] {
    return this.known.formulas.filter((formula) => formula.boxes.some((one) => boxes.some((box) => overlap(one, box))));
  }

  /** The same place, with its `pieces` if it holds maths. If it is one equation and no more, it has that `equation`. */
  async within(place: Place): Promise<Place> {
    const near = this.#touching(place);
    if (!near.length) return place;
    const chosen = [];
    for (const page of new Set(place.boxes.map((each) => each.page))) {
      const tokens = await this.#tokensOn(page);
      const owners = ownersOf(
        tokens,
        near.filter(({ boxes }) => boxes[0]?.page === page),
      );
      const isChosen = (token: Token) =>
        place.boxes.some((its) => its.page === page && holdsMiddle(its.box, token.box));
      chosen.push(...tokens.map((token, at) => ({ token, owner: owners[at] })).filter(({ token }) => isChosen(token)));
    }
    const owners = new Set(chosen.map(({ owner }) => owner));
    if (![...owners].some(Boolean)) return place;
    const pieces = piecesOf(chosen).map((piece) => ("words" in piece ? { words: prose(piece.words) } : piece));
    const [only] = owners.size === 1 ? owners : [];
    if (!only?.number) return { ...place, pieces };
    return { ...place, pieces: only.tex ? pieces : [], equation: only.number };
  }

  async #tokensOn(page: number): Promise<Token[]> {
    const text: PageText = await this.#viewer.paper.text(page);
    if (!this.#tokens.has(text)) this.#tokens.set(text, tokensOf(text));
    return this.#tokens.get(text) ?? [];
  }

  async #fetch(): Promise<void> {
    const turn = ++this.#turn;
    const answer = await fetchJson(this.#viewer.part("maths").dataset.url).catch(() => null);
    if (turn !== this.#turn) return;
    // Another tab may have chosen another version, whose places are not those of the open file.
    if (answer?.file === this.#viewer.root.dataset.file) {
      this.known = answer;
      this.#viewer.emit("maths:loaded");
    } else {
      this.#loading = undefined;
      this.#viewer.emit("maths:missed");
    }
  }
}
