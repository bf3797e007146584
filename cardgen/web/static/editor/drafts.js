// What was typed and is not saved yet. A draft that cannot be saved stays, until the user decides.
//
// A draft is {card, field, value, scope, was}, and has `problems` once it was refused.

import { currentId } from "../items.js";
import { deck, onDeck } from "../main.js";
import { change } from "./api.js";

export const drafts = new Set();
const listeners = [];
let isQueued = false;

/** `listener` gets the drafts that were just saved, if any. */
export const onDrafts = (listener) => listeners.push(listener);
export const draftOf = (card, field) => [...drafts].find((it) => it.card === card && it.field === field);

export function type({ card, field, value, scope = "card", was = null }) {
  const draft = draftOf(card, field) ?? { card, field, was };
  // After a conflict, more typing must not overwrite the other change unasked.
  drafts.add(Object.assign(draft, { value, scope, problems: isConflict(draft) ? draft.problems : null }));
  save();
}

export const isConflict = (draft) => draft.problems?.[0].code === "edit-conflict";

/** Tries again. After a conflict, that means that it wins. */
export function insist(draft) {
  Object.assign(draft, { was: isConflict(draft) ? null : draft.was, problems: null });
  save();
}

export function discard(draft) {
  drafts.delete(draft);
  tell([]);
}

function save() {
  if (isQueued) return;
  isQueued = true;
  let sent;
  const describe = () => {
    isQueued = false;
    sent = [...drafts].filter((draft) => !draft.problems).map((draft) => [draft, { ...draft }]);
    return sent.length > 0 && { do: "set", values: sent.map(([, copy]) => copy) };
  };
  change(describe, ({ answer, problems }) => {
    for (const [draft, { value }] of sent) {
      if (answer && draft.value === value) drafts.delete(draft);
      else if (answer) draft.was = value;
      else if (draft.value === value || problems[0].code === "edit-conflict") draft.problems = problems;
    }
    const renamed = new Map(Object.entries(answer?.renamed ?? {}));
    for (const draft of drafts) draft.card = renamed.get(draft.card) ?? draft.card;
    queueMicrotask(() => tell(answer ? sent.map(([, copy]) => copy) : []));
  });
}

function tell(saved) {
  for (const listener of listeners) listener(saved);
}

onDeck(({ before }) => {
  const refused = [...drafts].filter((draft) => draft.problems && !deck.byId.has(draft.card));
  for (const draft of refused) draft.card = currentId(draft.card, before, deck);
});
addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());
