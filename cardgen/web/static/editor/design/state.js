// What the Design view is about: one side of one card, the parts of its template, and the part that is selected.

import { deck, go } from "../../main.js";
import { complain, onStore, part, refresh, send, tell, want } from "../store.js";

/** The server's last word on it. Each of its `parts` also has its `holder` and its `children`. */
export let design = null;
export const wanted = { side: "front", card: null, isOpen: false };
/**
 * A part's key changes with each change to it. So a change is aimed at a handle, whose `key` follows the part,
 * and a change that waits in the queue cannot reach a part that was selected later. Typing `began` at an earlier key.
 */
export let handle = { key: null };
let byKey = new Map();

export const selected = () => byKey.get(handle.key);
export const root = () => design.parts.find((it) => it.isRoot);
export const lineage = (it) => (it ? [it, ...lineage(it.holder)] : []);
export const isLayout = (it) => ["row", "column"].includes(it?.name) && !it.isShape;
export const isInLayout = (it) => ["row", "column"].includes(it.holder?.name);
export const fitsInLayout = (it) => ["text", "image", "svg", "row", "column"].includes(it.name);

export function select(it) {
  if ((it?.key ?? null) === handle.key) return;
  handle = { key: it?.key ?? null };
  tell();
}

export function turnTo(card, side = wanted.side) {
  Object.assign(wanted, { card, side });
  refresh();
}

export function openDesign(card, side) {
  turnTo(card, side);
  go("design");
}

function take() {
  const news = part("design");
  if (!news || news === design) return;
  const [old, was] = [design, byKey.get(handle.key)];
  [design, byKey] = [news, new Map(news.parts.map((it) => [it.key, Object.assign(it, { children: [] })]))];
  for (const it of design.parts) (it.holder = byKey.get(it.parent))?.children.push(it);
  if (old?.file !== design.file) handle = { key: null };
  if (!handle.key || selected()) return;
  // After an undo, or a change in another program, it is the part in the same place.
  const now = old.parts.length === design.parts.length && design.parts[old.parts.indexOf(was)];
  handle = { key: now && now.name === was.name ? now.key : null };
}

/**
 * Changes a part, by default the selected one or else the card. `describe` gets the part when its turn comes.
 * Gives the answer, or nothing if it was refused.
 */
export async function change(describe, target = handle) {
  const { card, side, file } = design;
  const asking = () => {
    const it = target.key ? byKey.get(target.key) : root();
    const asked = it && (typeof describe === "function" ? describe(it) : describe);
    return asked && { do: "design", card: card.id, side, file, part: it.key, ...asked };
  };
  const { answer, problems } = await send(
    asking,
    ({ answer: it }) => it && Object.assign(target, { key: it.part, began: it.began }),
  );
  if (problems) complain(problems);
  return answer;
}

/** The new part is then the selected one. */
export const add = (asked) => change({ change: "add", ...asked }, (handle = { key: null }));

/** Sets values. Those with one `typing` are one step to undo, and leave no trace of what was half typed. */
export function setValues(values, typing = {}) {
  const [isQueued, target] = [Boolean(typing.values), handle];
  typing.values = values;
  if (isQueued) return undefined;
  return change((it) => {
    const now = typing.values;
    const was = Object.fromEntries(Object.keys(now).map((name) => [name, it.values[name] ?? null]));
    typing.values = null;
    return { change: "set", values: now, was, typing: typing.id, began: target.began };
  }, target);
}

want("design", () => {
  if (deck && !deck.stale && !deck.byId.has(wanted.card)) wanted.card = deck.cards[0]?.id;
  return wanted.isOpen && wanted.card && `${wanted.side} ${wanted.card}`;
});
onStore(take);
