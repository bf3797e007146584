// Follows the server: each request is answered when there is news.

const RETRY = 700;
// The server answers only to the secret from the page's address.
const key = new URLSearchParams(location.search).get("key") ?? "";
// Each tab has its own language. With none, it gets the one that cardgen was started with.
const headers = { "X-Cardgen-Key": key, "X-Cardgen-Language": history.state?.language ?? "" };
let waiting;

export function setLanguage(language) {
  headers["X-Cardgen-Language"] = language;
  history.replaceState({ language }, "");
  waiting?.abort();
}

/** The address of one of the server's pictures. */
export const pictureUrl = (name, query) => `/picture/${name}?${new URLSearchParams({ ...query, key })}`;

/** Calls `onNews` with each answer, and `onLink` with `live`, `stopped`, or `replaced` by a run with another key. */
export async function follow(onNews, onLink) {
  let seen = "";
  let has = "";
  // A browser has six connections to a server for all its tabs, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", () => document.hidden && waiting?.abort());
  for (;;) {
    while (document.hidden) await event(document, "visibilitychange");
    waiting = new AbortController();
    let [news, response] = [];
    try {
      // Without `no-store`, the browser holds a request back while another tab waits at the same address.
      response = await fetch(`/state?${new URLSearchParams({ seen, has })}`, {
        headers,
        cache: "no-store",
        signal: waiting.signal,
      });
      news = await response.json();
    } catch {
      if (waiting.signal.aborted) continue;
      seen = "";
      onLink(response?.status === 403 ? "replaced" : "stopped");
      await new Promise((resolve) => setTimeout(resolve, RETRY));
      continue;
    }
    [seen, has] = [news.seen, news.revision ?? has];
    onLink("live");
    try {
      onNews(news);
    } catch (fault) {
      reportError(fault);
    }
  }
}

const event = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

/** `{response}`, or `{problems}` if the deck or the question is at fault or the server has gone. */
export async function ask(url, options) {
  const failed = (message, code) => ({ problems: [{ severity: "error", code, message, cards: [], related: [] }] });
  try {
    const response = await fetch(url, { ...options, headers });
    if (response.ok) return { response };
    if (response.status === 403) return failed("this tab belongs to an earlier run of cardgen", "stopped");
    return response.status === 422 ? await response.json() : failed("cardgen failed: its terminal says why");
  } catch {
    return failed("cardgen has stopped", "stopped");
  }
}

/** Asks the editor's side of the server. With a `body` it is a POST. */
export function request(path, query = {}, body) {
  const options = { method: body === undefined ? "GET" : "POST", body };
  return ask(`/edit/${path}?${new URLSearchParams(query)}`, { ...options, referrerPolicy: "same-origin" });
}
