// The editor's one store. Requests go one at a time, and each answer has all that is in view, so the store is
// always the files as they were at one moment. A card is known by its `id`, which no edit changes.

import { capital, el, prose } from "../dom.js";
import { request } from "../feed.js";
import { onDeck } from "../main.js";
import { toast } from "../toast.js";

/** The server's last state, and the cards that are ticked in the Table. */
export const store = { state: {}, ticks: new Set() };
const [wishes, listeners, actionListeners] = [new Map(), [], []];
const waiting = new Set();
let granted = {};
let queue = Promise.resolve();
let isRefreshQueued = false;
let [made, shown] = [0, 0];

/** `wish` says which card, kind or language is wanted for this part of the state. It gives no text if none is. */
export const want = (name, wish) => wishes.set(name, wish);
/** Nothing while the part is of what was wanted before. */
export const part = (name) => (granted[name] === wishes.get(name)() ? store.state[name] : undefined);
export const onStore = (listener) => listeners.push(listener);
/** `listener` is called as each action but typing begins. */
export const onAction = (listener) => actionListeners.push(listener);

export function tell() {
  for (const listener of listeners) listener();
}

/** `{answer}` or `{problems}`. */
export async function get(path, query, body) {
  const { response, problems } = await request(path, query, body);
  return response
    ? response.json().then(
        (answer) => ({ answer }),
        () => ({ problems: [{ message: "the answer broke off" }] }),
      )
    : { problems };
}

/** `describe` gives the change when its turn comes, or nothing. `settle` gets the result before the views do. */
export function send(describe, settle = () => {}) {
  const own = queue.then(async () => {
    const asked = describe();
    const query = Object.fromEntries(
      [...wishes].map(([name, wish]) => [name, wish()]).filter(([, it]) => typeof it === "string"),
    );
    const result = await (asked ? get("do", query, JSON.stringify(asked)) : get("state", query));
    if (result.answer) [store.state, granted, made] = [result.answer.state, query, result.answer.edits ?? made];
    else if (asked) refresh();
    if (asked) settle(result);
    tell();
    return asked ? result : {};
  });
  queue = own.catch(reportError);
  return own;
}

/** Asks for the state again, as after a change to the files or to what is in view. */
export function refresh() {
  if (isRefreshQueued) return;
  isRefreshQueued = true;
  send(() => (isRefreshQueued = false));
}

/** Makes a change, and waits until the cards show it. Gives the answer, or nothing if it was refused. */
export async function act(asked, onRefusal = complain) {
  for (const listener of actionListeners) listener();
  const { answer, problems } = await send(typeof asked === "function" ? asked : () => asked);
  if (problems) onRefusal(problems);
  if (answer && shown < made) await new Promise((resolve) => waiting.add(resolve));
  return answer;
}

/**
 * An action that takes something away, or changes much. Its notice undoes just that, whatever comes after it.
 * The notice's `words` may be a function of the answer.
 */
export async function actAndTell(asked, words) {
  const answer = await act(asked);
  if (answer) offerUndo(answer, typeof words === "function" ? words(answer) : words);
  return answer;
}

export function offerUndo(answer, words) {
  const undo = async ({ target }) => {
    target.remove();
    if (await act({ do: "undo", step: answer.step })) toast([el("span", `Undid ${answer.done}`)]);
  };
  toast([el("span", words), el("button", { onclick: undo }, "Undo")], 8);
}

export function complain([{ message, hint, place }]) {
  toast([el("span", prose(`${capital(message)}${place ? ` (${place})` : ""}. ${hint ?? ""}`))], 9);
}

onDeck(({ edits }) => {
  shown = edits;
  if (shown < made) return;
  refresh();
  for (const resolve of waiting) resolve();
  waiting.clear();
});
