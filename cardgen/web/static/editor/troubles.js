// What stops the deck from printing, with its cures, at the foot of wherever the user is typing.

import { byId, capital, el, prose, show, some } from "../dom.js";
import { deck, go, onDeck } from "../main.js";
import { cureList, mark, onAnswer, onCure } from "../problems.js";
import { form } from "./inspector.js";
import { act, actAndTell, onStore } from "./store.js";

const [beside, below] = [
  el("div.troubles", { "aria-live": "polite" }),
  el("div.troubles", { id: "troubles", "aria-live": "polite" }),
];
byId("details").parentElement.append(beside);
document.querySelector("main").after(below);

function trouble(item) {
  const whose = item.cards.length === 1 && !item.code.startsWith("rule-") && deck.byId.get(item.cards[0])?.title;
  return el(
    "div.trouble-row",
    mark("error"),
    el("p", { dir: "auto" }, whose && el("b", `${whose}: `), prose(capital(item.message))),
    cureList(item),
  );
}

function showTroubles() {
  // A question, and a deck that does not load, have the alarm.
  const errors = deck && !deck.stale ? deck.errors.filter((it) => !it.choices.length) : [];
  const others = errors.filter((it) => form && (!it.cards.includes(form.id) || it.code.startsWith("rule-")));
  show(below, errors, () => some(errors, 6, trouble));
  show(beside, others, () => some(others, 6, trouble));
}

onDeck(showTroubles);
onStore(showTroubles);
onAnswer(({ message }, { label, text }) => act({ do: "answer", message, label, text }));
onCure(({ ask, go: where }) => {
  if (ask) return actAndTell(ask, ({ done }) => `Done: ${done}`);
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  return go(where);
});
