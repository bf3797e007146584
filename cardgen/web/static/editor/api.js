// Talks to the editor's side of the server. Changes go one at a time, in the order in which they were made.

import { capital, el, prose } from "../dom.js";
import { request } from "../feed.js";
import { onDeck, refresh } from "../main.js";
import { toast } from "../toast.js";

const listeners = [];
const waiting = new Set();
let queue = Promise.resolve();
let running = 0;
let made = 0;
let shown = 0;

/** `{answer}` or `{problems}`. */
export async function get(path, query, body) {
  const { response, problems } = await request(path, query, body);
  return response ? { answer: await response.json() } : { problems };
}

/** `listener` gets the answer to each change that was made. */
export const onChange = (listener) => listeners.push(listener);

/**
 * Makes a change. `describe` gives it when its turn comes, since an earlier change may give a card another id.
 * `settle` gets the result before any listener does.
 */
export function change(describe, settle = () => {}) {
  running += 1;
  queue = queue.then(async () => {
    const asked = describe();
    const result = asked ? await get("do", {}, JSON.stringify(asked)) : {};
    running -= 1;
    made = result.answer?.edits ?? made;
    settle(result);
    if (result.answer) for (const listener of listeners) listener(result.answer, asked);
    // The news of it may have come before the answer did.
    if (asked && !isBehind()) refresh();
    return result;
  });
  const own = queue;
  queue = queue.catch(reportError);
  return own;
}

/** Makes a change, tells of a refusal, and waits until the page shows it. Gives the answer, or nothing. */
export async function act(describe) {
  const { answer, problems } = await change(describe);
  if (problems) return complain(problems);
  if (shown < made) await new Promise((resolve) => waiting.add(resolve));
  return answer;
}

export function complain([{ message, hint, place }]) {
  toast([el("span", prose(`${capital(message)}${place ? ` (${place})` : ""}. ${hint ?? ""}`))], 9);
}

/** Whether the deck that the page has is behind what was asked for. */
export const isBehind = () => running > 0 || shown < made;

onDeck(({ edits }) => {
  shown = edits;
  if (shown < made) return;
  for (const resolve of waiting) resolve();
  waiting.clear();
});
