// What was entered in a form and is not sent yet comes back after a swap, a reload, Back and a sending that failed.
import { Drawer } from "../lib/drawer.ts";
import { onHtmx } from "../lib/htmx.ts";
import { toast } from "../lib/toast.js";
import { controlsOf, type Fields, isChanged, isControl, isText, nameOf, show } from "./controls.ts";

interface Unsent {
  page: string;
  /** The fields that were changed. One that is missing from `fields` was unticked. */
  names: string[];
  fields: Fields;
  failed?: boolean;
}

const FORMS = "form:is([method=post], [hx-post]):not([data-outbox])";
const { account } = document.body.dataset;
const drawerOf = (account?: string) => new Drawer<Unsent>("form", { account, tab: true });
const drawer = drawerOf(account);
/** The form that left the last page. It outlasts the login, which may have expired. */
const departure = new Drawer<{ account?: string; key: string; action: string }>("sent", { account: "", tab: true });

const touched = new Set<HTMLFormElement>();
const upToDate = new WeakSet<Element>();
const sentWith = new WeakMap<XMLHttpRequest, { form: HTMLFormElement; fields: Fields }>();

const wordsIn = (data: FormData) => [...data].filter((field): field is Fields[0] => typeof field[1] === "string");

/** `taken` is what the server has just been given, which needs no keeping. */
function remember(form: HTMLFormElement, taken?: Fields): void {
  const controls = controlsOf(form);
  const all = wordsIn(new FormData(form));
  const under = (name: string, fields: Fields) => JSON.stringify(fields.filter((field) => field[0] === name));
  const changed = [...new Set(controls.filter(isChanged).map(({ name }) => name))];
  const names = changed.filter((name) => !taken || under(name, all) !== under(name, taken));
  const fields = all.filter(([name]) => names.includes(name));
  if (names.length) drawer.put(nameOf(form), { page: location.pathname, names, fields });
  else drawer.remove(nameOf(form));
  for (const control of controls) upToDate.add(control);
}

/** Scripts change and clear fields without an event, so they are read again before they go. */
function rememberTouched(): void {
  for (const form of touched) {
    if (form.isConnected) remember(form);
    else touched.delete(form);
  }
}

/** True if typed words came back. */
function restore(): boolean {
  const kept = drawer.entries();
  let words = false;
  for (const form of kept.size ? document.querySelectorAll<HTMLFormElement>(FORMS) : []) {
    const unsent = kept.get(nameOf(form));
    if (!unsent || unsent.page !== location.pathname) continue;
    for (const control of controlsOf(form)) {
      if (upToDate.has(control) || !unsent.names.includes(control.name)) continue;
      upToDate.add(control);
      touched.add(form);
      show(control, unsent.fields);
      if (!isText(control) || !isChanged(control)) continue;
      for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
        fold.open = true;
      }
      words ||= control.checkVisibility();
    }
  }
  return words;
}

/** Forgets the form that brought us here, unless it met a refusal, a lapsed login or no server. */
function settleDeparture({ type, redirectCount }: PerformanceNavigationTiming): void {
  const left = departure.get("form");
  if (!left) return;
  departure.remove("form");
  const kept = drawerOf(left.account);
  const unsent = kept.get(left.key);
  const followed = type !== "back_forward" && document.referrer.startsWith(location.origin);
  const answered = followed && (redirectCount > 0 || location.pathname === left.action);
  if (answered && account && !document.querySelector("#toasts .error")) kept.remove(left.key);
  else if (unsent) kept.put(left.key, { ...unsent, failed: true });
}

document.addEventListener("DOMContentLoaded", () => {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (arrival) settleDeparture(arrival);
  // Whoever opens a page anew expects to see what is saved.
  for (const [key, { page, failed }] of drawer.entries()) {
    if (arrival?.type === "navigate" && page === location.pathname && !failed) drawer.remove(key);
  }
  if (restore() && !document.querySelector("#toasts .toast")) toast("What you typed is back. It is not saved yet.");
});

document.addEventListener("input", ({ target }) => {
  const form = account && isControl(target) ? target.form : null;
  if (!form?.matches(FORMS)) return;
  touched.add(form);
  remember(form);
});

addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || !(form instanceof HTMLFormElement) || !touched.has(form)) return;
  const action = new URL(form.getAttribute("action") ?? "", location.href).pathname;
  departure.put("form", { account, key: nameOf(form), action });
});

addEventListener("pagehide", rememberTouched);

onHtmx("beforeSend", ({ xhr, requestConfig: { elt, formData } }) => {
  const form = elt instanceof HTMLButtonElement ? elt.form : elt;
  if (form instanceof HTMLFormElement && touched.has(form)) sentWith.set(xhr, { form, fields: wordsIn(formData) });
});

onHtmx("beforeOnLoad", ({ xhr }) => {
  const sent = sentWith.get(xhr);
  if (sent && xhr.status < 300) {
    remember(sent.form, sent.fields);
    touched.delete(sent.form);
  }
  rememberTouched();
});

onHtmx("afterSwap", restore);
