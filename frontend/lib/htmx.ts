// The part of htmx's interface that our scripts use. htmx itself is a classic script, which every page loads first.

export interface HtmxRequest {
  elt: HTMLElement;
  verb: string;
  formData: FormData;
  headers: Record<string, string>;
  errors: unknown[];
  timeout: number;
  triggeringEvent?: Event;
}

export interface HtmxExchange {
  xhr: XMLHttpRequest;
  requestConfig: HtmxRequest;
  target: HTMLElement;
}

interface HtmxEvents {
  confirm: Pick<HtmxRequest, "elt" | "verb" | "triggeringEvent">;
  configRequest: HtmxRequest;
  beforeSend: HtmxExchange;
  beforeOnLoad: HtmxExchange;
  beforeSwap: HtmxExchange;
  afterSwap: HtmxExchange;
  responseError: HtmxExchange;
  sendError: HtmxExchange;
}

interface Htmx {
  ajax(verb: string, path: string, context: { source: Element; event?: Event; swap?: string }): Promise<void>;
  process(element: Element): void;
  swap(target: Element, html: string, options: { swapStyle: string; settleDelay: number }): void;
  values(element: Element, verb: string): Record<string, string | string[]>;
}

export const htmx = () => (window as unknown as { htmx: Htmx }).htmx;

/** Hears of an event before any listener on the page's elements does. */
export function onHtmx<Name extends keyof HtmxEvents>(
  name: Name,
  listener: (detail: HtmxEvents[Name], event: Event) => void,
): void {
  document.addEventListener(`htmx:${name}`, (event) => listener((event as CustomEvent).detail, event), true);
}
