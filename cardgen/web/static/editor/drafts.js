// What is being typed, and what was typed and could not be saved. A box shows its draft for as long as it has one.
//
// A draft's `address` is the action that saves it: `{do: "set", cards, field, scope, hasNames}`,
// `{do: "setting", path}`, `{do: "rulebook"}` or `{do: "translation", language, context, text}`.
// `was` is what the files had there when the user last saw it. `problems` say why it is not saved.

import { deck, onDeck } from "../main.js";
import { onAction, onStore, part, send, store, tell } from "./store.js";

export const drafts = new Set();
/** The draft whose box has the focus, and the one that was typed last if nothing has been done since. */
let [inHand, latest] = [null, null];
const savedListeners = [];

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const codeOf = (draft) => draft.problems?.[0].code;
export const isConflict = (draft) => codeOf(draft) === "edit-conflict";
export const isSaved = (draft) => draft.saved === draft.value && !draft.problems;
export const isTyping = () => inHand !== null;
export const lastTyped = () => latest;
export const isRefused = (draft) => Boolean(draft?.problems) && drafts.has(draft);
/** `listener` gets the answer to each keystroke that was saved. */
export const onSaved = (listener) => savedListeners.push(listener);

export function draftAt(address) {
  const covers = (own) =>
    own.cards ? own.field === address.field && own.cards.includes(address.cards[0]) : same(own, address);
  return [...drafts].find((draft) => draft.address.do === address.do && covers(draft.address));
}

/** What the store has there, if that is in view. */
function valueAt({ do: what, cards, field, path, language, context, text }) {
  const isPhrase = (it) => it?.context === context && it.text === text;
  const [form, table] = [part("form"), part("table")];
  if (what === "setting") return part("game")?.values[path.join("\n")];
  if (what === "rulebook") return part("rulebook")?.text;
  if (what === "translation") {
    const inForm = form?.fields.find((it) => isPhrase(it.phrase) && it.translates.language === language);
    return (inForm ?? part("translations")?.texts.find(isPhrase))?.value;
  }
  const inForm = cards.length === 1 && form?.id === cards[0] && form.fields.find((it) => it.name === field);
  if (inForm) return [inForm.value];
  const at = table?.columns.findIndex((column) => column.name === field);
  const rows = new Map(table?.rows.map((row) => [row.id, row]));
  return at >= 0 && cards.every((id) => rows.has(id))
    ? cards.map((id) => rows.get(id).written[at] ?? rows.get(id).values[at])
    : undefined;
}

/** `label` says what it is, for when its box is out of sight. `seen` is what the box had before. */
export function type(address, value, label, seen) {
  let draft = draftAt(address);
  if (!draft || !same([draft.address.cards, draft.address.scope], [address.cards, address.scope])) {
    drafts.delete(draft);
    draft = { address, label, was: seen, typing: crypto.randomUUID() };
  }
  if (inHand !== draft) letGo();
  [inHand, latest] = [draft, draft];
  // After a conflict, more typing must not overwrite the other change unasked.
  drafts.add(Object.assign(draft, { value, label, problems: isConflict(draft) ? draft.problems : null }));
  save(draft);
  if (address.cards?.length > 1 || draft.problems) tell();
}

/** Tries again. After a conflict, that means that it wins. */
export function insist(draft) {
  Object.assign(draft, { was: isConflict(draft) ? null : draft.was, problems: null, saved: undefined });
  save(draft);
}

export function discard(draft) {
  drafts.delete(draft);
  if (inHand === draft) inHand = null;
  tell();
}

function letGo() {
  if (inHand && isSaved(inHand)) drafts.delete(inHand);
  inHand = null;
}

function save(draft) {
  if (draft.isQueued || draft.problems) return;
  draft.isQueued = true;
  let value;
  const describe = () => {
    const { address, was, typing } = draft;
    [draft.isQueued, value] = [false, draft.value];
    if (!drafts.has(draft) || draft.problems) return null;
    const { cards, ...rest } = address;
    if (!cards) return { ...address, value, was, typing };
    return { do: "set", typing, values: cards.map((card, at) => ({ ...rest, card, value, was: was?.[at] })) };
  };
  send(describe, ({ answer, problems }) => {
    if (problems && (draft.value === value || problems[0].code === "edit-conflict"))
      Object.assign(draft, { problems, refusedAt: store.state });
    if (problems) return;
    const readBack = answer.isAsTyped ? valueAt(draft.address) : undefined;
    Object.assign(draft, { saved: value, was: readBack ?? draft.address.cards?.map(() => value) ?? value });
    if (draft !== inHand && isSaved(draft)) drafts.delete(draft);
    for (const listener of savedListeners) listener(answer, draft);
  });
}

document.addEventListener("focusout", () => {
  if (!inHand) return;
  letGo();
  // Not at once: the browser is in the middle of moving the focus.
  setTimeout(tell);
});
onAction(() => {
  letGo();
  latest = null;
});
// If the value changes elsewhere while its box has the focus, the server says so when it is sent again.
onStore(() => inHand && isSaved(inHand) && !same(valueAt(inHand.address) ?? inHand.was, inHand.was) && insist(inHand));
onStore(() => {
  const isWaiting = (draft) => codeOf(draft) === "deck-not-loading" && draft.refusedAt !== store.state;
  for (const draft of drafts) if (isWaiting(draft) && store.state.languages) insist(draft);
});
onDeck(() => {
  const isBack = (draft) => codeOf(draft) === "card-gone" && draft.address.cards.every((id) => deck.byId.has(id));
  for (const draft of drafts)
    if (codeOf(draft) === "stopped" || (isBack(draft) && draft.triedOn !== deck))
      insist(Object.assign(draft, { triedOn: deck }));
});
