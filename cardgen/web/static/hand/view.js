// The "Try a hand" view: shuffle a pile, deal, draw and discard. It changes nothing in the deck.

import { counted, el, number, setText, show } from "../dom.js";
import { showFaces } from "../faces.js";
import { Gallery } from "../gallery.js";
import { cardItem } from "../items.js";
import { addShortcuts } from "../keys.js";
import { addView, deck, onDeck } from "../main.js";
import { settings } from "../settings.js";
import { Piles } from "./piles.js";

const [USUAL_HAND, LARGEST_HAND] = [5, 500];
/** Null until there are cards to deal. */
let piles = null;

const choice = el("select", { onchange: deal });
const size = el("input", { type: "number", min: 1, max: LARGEST_HAND, value: USUAL_HAND, onchange: deal });
const said = el("p.quiet", { id: "hand-news", role: "status" });
const ACTIONS = [
  ["H", "Shuffle and deal", deal, () => true],
  ["D", "Draw", draw, () => piles.pile.length],
  ["X", "Discard the hand", discardHand, () => piles.hand.length],
  ["R", "Reshuffle the discards", reshuffle, () => piles.discards.length],
];
const buttons = ACTIONS.map(([key, label, act]) => el(key === "H" ? "button.primary" : "button", { title: `${label} (${key})`, onclick: () => piles && act() }, label));
const stack = el("span.stack", { "aria-hidden": true });
const discarded = el("p.quiet");
const counts = { pile: el("span.amount"), hand: el("span.amount"), discards: el("span.amount") };
const [hand, discards] = ["hand-cards", "hand-discards"].map((id) => {
  const gallery = new Gallery(el("ul.gallery", { id }), (copy) => move(gallery, copy));
  return gallery;
});
const part = (name, title, advice, ...content) => el(`div.${name}`, el("h2", `${title} `, counts[name], el("span.quiet", advice)), content);

const section = addView("hand", "Try a hand", "odds", showHand);
section.append(
  el("div.group.dealing", el("label", "Pile ", choice), el("label", "Hand size ", size), buttons),
  said,
  el(
    "div.play",
    part("pile", "Draw pile", "", el("button.draw-pile", { "aria-label": "Draw from the pile", onclick: () => piles && draw() }, stack), discarded),
    part("hand", "Hand", "Click a card to discard it.", hand.list),
    part("discards", "Discards", "Click a card to take it back.", discards.list),
  ),
);

const chosenCards = () => deck.cards.filter((card) => card.count && (!choice.value || card.kind === choice.value));
const titleOf = (copy) => deck.byId.get(copy.card).title;

function tell(news) {
  showHand();
  setText(said, news);
}

function deal() {
  if (!deck || !chosenCards().length) return;
  size.value = Math.min(LARGEST_HAND, Math.max(1, Math.round(size.value) || USUAL_HAND));
  piles = new Piles();
  piles.follow(chosenCards());
  piles.deal(Number(size.value));
  tell(`Dealt ${counted(piles.hand.length, "card")}.`);
}

function draw() {
  const copy = piles.draw();
  tell(copy ? `Drew ${titleOf(copy)}.` : `The draw pile is empty.${piles.discards.length ? " Reshuffle the discards to go on." : ""}`);
}

function discardHand() {
  const cards = counted(piles.hand.length, "card");
  piles.discardHand();
  tell(`Discarded ${cards}.`);
}

function reshuffle() {
  const cards = counted(piles.discards.length, "card");
  piles.reshuffle();
  tell(`Shuffled ${cards} into the draw pile.`);
}

/** The focus goes to the card that takes its place. */
function move(gallery, id) {
  const at = gallery.items.findIndex((item) => item.id === id);
  tell(`${gallery === hand ? "Discarded" : "Took back"} ${titleOf(piles.move(id))}.`);
  const next = gallery.items[at] ?? gallery.items.at(-1);
  (next ? gallery.tiles.get(next.id).button : buttons[1]).focus({ preventScroll: true });
}

function showHand() {
  section.querySelector(".play").hidden = !piles && !chosenCards().length;
  if (!piles) return chosenCards().length ? deal() : setText(said, "There are no cards to deal yet.");
  const item = ({ id, card }) => ({ ...cardItem(deck.byId.get(card), deck), id, count: undefined, problems: [] });
  const hadFocus = section.contains(document.activeElement);
  hand.show(piles.hand.map(item));
  discards.show(piles.discards.map(item).reverse());
  if (hadFocus && !section.contains(document.activeElement)) buttons[1].focus({ preventScroll: true });
  for (const [name, count] of Object.entries(counts)) setText(count, number(piles[name].length));
  setText(discarded, `${number(piles.discards.length)} discarded`);
  ACTIONS.forEach(([, , , isPossible], at) => (buttons[at].ariaDisabled = !isPossible()));
  const top = deck.byId.get(piles.pile.at(-1)?.card);
  showFaces(stack, top?.back ? [{ ...top.back, label: "" }] : [], top?.format);
  stack.dataset.top = top ? (top.back ? "back" : "plain") : "none";
}

function showChoices() {
  const copies = new Map();
  for (const { kind, count } of deck.cards) if (count) copies.set(kind, (copies.get(kind) ?? 0) + count);
  const [chosen, all] = [choice.value, [...copies.values()].reduce((sum, n) => sum + n, 0)];
  show(choice, [...copies], () => [
    el("option", { value: "" }, `The whole deck (${number(all)})`),
    [...copies].map(([kind, n]) => el("option", { value: kind }, `${kind} (${number(n)})`)),
  ]);
  choice.value = copies.has(chosen) ? chosen : "";
  if (choice.value !== chosen) piles = null;
}

onDeck(({ before }) => {
  if (before === deck) return;
  showChoices();
  piles?.follow(chosenCards());
  // Out of view, the cards are taken down, since their formats may have gone.
  if (section.hidden) for (const gallery of [hand, discards]) gallery.show([]);
});

addShortcuts([
  [["5"], "Try a hand"],
  [ACTIONS.map(([key]) => key), "There: deal, draw, discard the hand, reshuffle"],
]);
document.addEventListener("keydown", (event) => {
  const isElsewhere = event.target.closest("input, select, textarea") || document.querySelector("dialog[open]");
  if (isElsewhere || !settings.shortcuts || event.altKey || event.ctrlKey || event.metaKey) return;
  const [, , act] = ACTIONS.find(([key]) => key === event.key.toUpperCase()) ?? [];
  if (event.key === "5") location.hash = "hand";
  else if (section.hidden || !piles) return;
  else if (act) act();
  else if (event.target === document.body && /^Arrow(Left|Right)$/.test(event.key)) hand.focus();
  else return;
  event.preventDefault();
});
