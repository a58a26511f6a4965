// Expands a text's macros while it is typed, by the main rules of readings/latex/macros.py.

const MAX_EXPANSIONS = 10_000; // in one formula
const MAX_CHARACTERS = 1_000_000; // in one text
const TOKEN = /\\[A-Za-z@]+|\\.|#[1-9#]|\s+|./gsu;
const COMMAND = /\\[A-Za-z@]+|\\./g;
const DEFINER = String.raw`\\(?:(?:new|renew|provide)command|[gex]?def|let|Declare(?:MathOperator|PairedDelimiter|RobustCommand))(?![A-Za-z])`;
const DEFINES = new RegExp(DEFINER);
const PREFIX = new RegExp(String.raw`(?:\\(?:global|long)\s*){1,2}(?=${DEFINER})`, "g");
const PARAMETER = /^#[1-9]$/;
// TeX gives these a macro as one argument, so its expansion needs braces.
const TAKES_ARGUMENT =
  /^\\(?:(?:wide)?(?:hat|tilde|check)|bar|vec|d?dot|breve|(?:over|under)(?:line|brace)|sqrt|[dt]?frac|bm|boldsymbol|math(?:bf|rm|it|sf|tt|bb|cal|scr|frak|op)|text(?:bf|rm|it|sf|tt)?)$/;

/** Its message is a sentence for the writer. */
export class Refusal extends Error {}

const isSpace = (token = "") => /^\s/.test(token);

class Stream {
  /** What is left, last token first. */
  readonly stack: string[];

  constructor(tex: string) {
    this.stack = [...(tex.match(TOKEN) ?? [])].reverse();
  }

  push(tokens: string[]): void {
    for (const token of tokens.toReversed()) this.stack.push(token);
  }

  skipSpace(): void {
    while (isSpace(this.stack.at(-1))) this.stack.pop();
  }

  take(token: string): boolean {
    if (this.stack.findLast((each) => !isSpace(each)) !== token) return false;
    this.skipSpace();
    return Boolean(this.stack.pop());
  }

  /** A group without its braces, or else one token. */
  argument(): string[] {
    this.skipSpace();
    if (this.take("{")) return this.until("}");
    return this.stack.at(-1) === "}" ? [] : this.stack.splice(-1);
  }

  option(): string[] | undefined {
    return this.take("[") ? this.until("]") : undefined;
  }

  until(closer: string): string[] {
    const taken: string[] = [];
    let depth = 0;
    for (let token = this.stack.pop(); token && (token !== closer || depth > 0); token = this.stack.pop()) {
      depth += Number(token === "{") - Number(token === "}");
      taken.push(token);
    }
    return taken;
  }
}

type Parameter = (stream: Stream) => string[];

interface Macro {
  body: string[];
  parameters: Parameter[];
  /** A copy of a command that the text does not define, which a later definition must not change. */
  isAlias?: boolean;
}

const plain: Parameter = (stream) => stream.argument();

function newCommand(stream: Stream): Macro {
  const count = Number(/^\s*([0-9])\s*$/.exec(stream.option()?.join("") ?? "")?.[1] ?? 0);
  const fallback = stream.option();
  const parameters = Array.from({ length: count }, () => plain);
  if (fallback) parameters[0] = (from) => from.option() ?? fallback;
  return { body: stream.argument(), parameters };
}

function def(stream: Stream): Macro {
  stream.skipSpace();
  const pattern = stream.until("{");
  const parameters = pattern.flatMap((token, at): Parameter[] => {
    if (!PARAMETER.test(token)) return [];
    const end = pattern[at + 1] ?? "#1";
    const read: Parameter = PARAMETER.test(end) ? plain : (from) => from.until(isSpace(end) ? " " : end);
    const opened: Parameter = (from) => {
      from.take(pattern[0] ?? "");
      return read(from);
    };
    return [at === 1 && token === "#1" ? opened : read];
  });
  return { body: stream.until("}"), parameters };
}

function pairedDelimiter(stream: Stream): Macro {
  const body = ["\\left", ...stream.argument(), "#1", "\\right", ...stream.argument()];
  const inside: Parameter = (from) => {
    from.take("*");
    from.option();
    return from.argument();
  };
  return { body, parameters: [inside] };
}

function needsBraces(before: string[], body: string[]): boolean {
  const last = before.findLast((token) => !isSpace(token)) ?? "";
  if (!body.length || body[0] === "{" || body.join("").length === 1) return false;
  return last === "^" || last === "_" ? Boolean(body[0]?.startsWith("\\")) : TAKES_ARGUMENT.test(last);
}

function written(tokens: string[]): string {
  const runsOn = (token: string, at: number) => /^\p{L}/u.test(token) && /^\\.*[A-Za-z]$/.test(tokens[at - 1] ?? "");
  return tokens.map((token, at) => (runsOn(token, at) ? ` ${token}` : token)).join("");
}

/** The macros of one text. */
export class Macros {
  private readonly known = new Map<string, Macro>();
  private characters = 0;

  concerns(tex: string): boolean {
    return DEFINES.test(tex) || (this.known.size > 0 && Boolean(tex.match(COMMAND)?.some((it) => this.known.has(it))));
  }

  /** The formula without macros. Definitions within it are learnt, and left out. */
  expand(tex: string): string {
    const braces = tex.replaceAll(/\\./g, "");
    if (braces.split("{").length !== braces.split("}").length) throw new Refusal("Its braces do not match.");
    const stream = new Stream(tex.replaceAll(PREFIX, ""));
    const done: string[] = [];
    let expansions = 0;
    for (let token = stream.stack.pop(); token; token = stream.stack.pop()) {
      const macro = this.known.get(token);
      if (DEFINES.test(token)) this.define(token, stream);
      else if (!macro || macro.isAlias) done.push(macro?.body[0] ?? token);
      else if (++expansions > MAX_EXPANSIONS) {
        throw new Refusal(`Its macros expand more than the limit of ${MAX_EXPANSIONS.toLocaleString("en")} times.`);
      } else {
        const body = this.applied(macro, stream);
        stream.push(needsBraces(done, body) ? ["{", ...body, "}"] : body);
      }
    }
    return written(done);
  }

  private applied({ body, parameters }: Macro, stream: Stream): string[] {
    const given = new Map(parameters.map((read, at) => [`#${at + 1}`, read(stream)])).set("##", ["#"]);
    const tokens: string[] = [];
    for (const token of body) {
      for (const each of given.get(token) ?? [token]) {
        if (tokens.at(-1) === "#" && /^[1-9]$/.test(each)) tokens[tokens.length - 1] += each;
        else tokens.push(each);
        this.characters += each.length;
      }
      if (this.characters > MAX_CHARACTERS) {
        const limit = MAX_CHARACTERS.toLocaleString("en");
        throw new Refusal(`This text’s macros expand to more than the limit of ${limit} characters.`);
      }
    }
    return tokens;
  }

  private define(definer: string, stream: Stream): void {
    const star = stream.take("*") ? ["*"] : [];
    const name = stream.argument().join("").trim();
    let macro: Macro;
    if (definer === "\\let") {
      stream.take("=");
      const original = stream.argument().join("");
      macro = this.known.get(original) ?? { body: [original], parameters: [], isAlias: true };
    } else if (definer === "\\DeclareMathOperator") {
      macro = { body: ["\\operatorname", ...star, "{", ...stream.argument(), "}"], parameters: [] };
    } else if (definer === "\\DeclarePairedDelimiter") macro = pairedDelimiter(stream);
    else macro = definer.endsWith("def") ? def(stream) : newCommand(stream);
    if (!name.startsWith("\\") || (definer === "\\providecommand" && this.known.has(name))) return;
    if (macro.body.join("") === "\\relax") this.known.delete(name);
    else this.known.set(name, macro);
  }
}
