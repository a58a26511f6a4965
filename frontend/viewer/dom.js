export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Lays an element over a box of the page that it lies in, at any zoom. */
export function cover(element, [x0, y0, x1, y1]) {
  const percent = (share) => `${(100 * share).toFixed(3)}%`;
  Object.assign(element.style, { left: percent(x0), top: percent(y0), width: percent(x1 - x0), height: percent(y1 - y0) });
  return element;
}

export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** Shows a floating element under a rectangle of the window, or over it, and always inside its parent. */
export function float(element, rectangle) {
  const gap = 8;
  element.hidden = false;
  const frame = element.offsetParent.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = element;
  const floor = Math.min(frame.bottom, innerHeight) - gap;
  const top = rectangle.bottom + gap + height <= floor ? rectangle.bottom + gap : rectangle.top - gap - height;
  const left = (rectangle.left + rectangle.right - width) / 2;
  element.style.left = `${clamp(left - frame.left, gap, frame.width - width - gap)}px`;
  element.style.top = `${clamp(top - frame.top, gap, floor - frame.top - height)}px`;
}

/** Shows it along the pane's lower edge, or its upper one, clear of the handles and the menu that a phone puts on a selection. */
export function dock(element, rectangle) {
  const clearance = 96;
  element.hidden = false;
  const frame = element.offsetParent.getBoundingClientRect();
  const ceiling = element.offsetParent.querySelector("[data-view]:not([hidden])").offsetTop;
  const low = Math.min(frame.bottom, innerHeight) - frame.top - element.offsetHeight - 8;
  const [below, above] = [frame.top + low - rectangle.bottom, rectangle.top - frame.top - ceiling - element.offsetHeight];
  element.style.left = `${(frame.width - element.offsetWidth) / 2}px`;
  element.style.top = `${below < clearance && above > below ? ceiling + 8 : low}px`;
}

/** A small object that this browser keeps. Losing it costs only a scroll position or a preference. */
export function remembered(key) {
  let values = {};
  try {
    values = JSON.parse(localStorage.getItem(key)) ?? {};
  } catch {
    // Storage is switched off.
  }
  return {
    get: (name) => values[name],
    set(name, value) {
      values[name] = value;
      try {
        localStorage.setItem(key, JSON.stringify(values));
      } catch {
        // Storage is switched off or full.
      }
    },
  };
}

export async function fetchJson(url) {
  const response = await fetch(url, { headers: { Accept: "application/json" } });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}
