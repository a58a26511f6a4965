/** The cookie is read each time, since signing in again in another tab changes the token. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

/** Every request names the library that its page stands in, whatever another tab has switched to. */
export const libraryHeader = { "X-Library": document.body.dataset.library ?? "" };

/** POST a plain object or a FormData. A lapsed login answers 401, and a refusal 422 with its reason as text. */
export function post(url, fields = {}, options = {}) {
  return fetch(url, {
    method: "POST",
    body: fields instanceof FormData ? fields : new URLSearchParams(fields),
    headers: { "X-CSRFToken": csrfToken(), "X-Requested-With": "fetch", ...libraryHeader },
    ...options,
  });
}

export function get(url, options = {}) {
  return fetch(url, { headers: { "X-Requested-With": "fetch", ...libraryHeader }, ...options });
}
