// The "Try a hand" view: shuffle the piles, deal, draw, discard and roll. It changes nothing in the deck.

import { counted, el, number, setText, show, showRows } from "../dom.js";
import { showFaces } from "../faces.js";
import { Gallery } from "../gallery.js";
import { cardItem } from "../items.js";
import { addShortcuts } from "../keys.js";
import { addView, deck, onDeck } from "../main.js";
import { settings } from "../settings.js";
import { dice, roll, showDice } from "./dice.js";
import { Piles } from "./piles.js";

const [USUAL_HAND, LARGEST_HAND] = [5, 500];
/** Null until there are cards to deal. */
let piles = null;
/** Whether the user has chosen a pile, and which piles there were at the last deal. */
let [isChosen, dealtFrom] = [false, ""];

const choice = el("select", { onchange: choose });
const size = el("input", { type: "number", min: 1, max: LARGEST_HAND, value: USUAL_HAND, onchange: deal });
const said = el("p.quiet", { id: "hand-news", role: "status" });
const ACTIONS = [
  ["H", "Shuffle and deal", deal, () => true],
  ["D", "Draw", draw, () => piles.pile.length],
  ["X", "Discard the hand", discardHand, () => piles.hand.length],
  ["R", "Reshuffle the discards", () => shuffleIn(piles.discards), () => piles.discards.length],
  ["O", "Roll the dice", () => dice.children.length && tell(roll()), () => true],
];
const buttons = ACTIONS.map(([key, label, act]) =>
  el(key === "H" ? "button.primary" : "button", { title: `${label} (${key})`, onclick: () => piles && act() }, label),
);
const stack = el("span.stack", { "aria-hidden": true });
const [discarded, others] = [el("p.quiet"), el("div.others")];
const counts = { pile: el("span.amount"), hand: el("span.amount"), discards: el("span.amount") };
const [hand, discards] = ["hand-cards", "hand-discards"].map((id) => {
  const gallery = new Gallery(el("ul.gallery", { id }), (copy) => move(gallery, copy));
  return gallery;
});
const part = (name, title, advice, ...content) =>
  el(`div.${name}`, el("h2", `${title} `, counts[name], el("span.quiet", advice)), content);

const section = addView("hand", "Try a hand", "odds", showHand);
section.append(
  el("div.group.dealing", el("label", "Pile ", choice), el("label", "Hand size ", size), buttons),
  said,
  el(
    "div.play",
    part(
      "pile",
      "Draw pile",
      "",
      el("button.draw-pile", { "aria-label": "Draw from the pile", onclick: () => piles && draw() }, stack),
      discarded,
      others,
    ),
    part("hand", "Hand", "Click a card to discard it.", hand.list, dice),
    part("discards", "Discards", "Click a card to take it back.", discards.list),
  ),
);

const dealable = () => deck.cards.filter((card) => card.count && !card.isFolded);

/** The draw pile comes first. If it is one of the deck's own piles, the others lie beside it. */
function onTheTable() {
  const own = deck.piles.find(({ name }) => choice.value === `pile ${name}`);
  const cards = dealable().filter((card) => ["", `kind ${card.kind}`].includes(choice.value));
  return own
    ? [own, ...deck.piles.filter((it) => it !== own)]
    : [{ copies: cards.map((card) => [card.id, card.count]) }];
}

const hasPieces = () => deck.cards.some((card) => card.count && (card.die || !card.isFolded));
const follow = () => piles?.follow(onTheTable().map((it) => it.copies));
const titleOf = (copy) => deck.byId.get(copy.card).title;

function tell(news) {
  showHand();
  setText(said, news);
}

function choose() {
  isChosen = true;
  showChoices();
  deal();
}

function deal() {
  if (!deck || !hasPieces()) return;
  size.value = Math.min(LARGEST_HAND, Math.max(1, Math.round(size.value) || USUAL_HAND));
  piles = new Piles();
  follow();
  piles.deal(Number(size.value));
  tell(`Dealt ${counted(piles.hand.length, "card")}.`);
}

function draw(from = 0) {
  const copy = piles.draw(from);
  tell(
    copy
      ? `Drew ${titleOf(copy)}.`
      : from
        ? "That pile is empty."
        : `The draw pile is empty.${piles.discards.length ? " Reshuffle the discards to go on." : ""}`,
  );
}

function discardHand() {
  const cards = counted(piles.hand.length, "card");
  piles.discardHand();
  tell(`Discarded ${cards}.`);
}

function shuffleIn(copies) {
  const cards = counted(copies.length, "card");
  piles.shuffleIn(copies);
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
  section.querySelector(".play").hidden = !piles && !hasPieces();
  if (!piles) return hasPieces() ? deal() : setText(said, "There are no cards to deal yet.");
  const item = ({ id, card }) => ({ ...cardItem(deck.byId.get(card), deck), id, count: undefined, problems: [] });
  const hadFocus = section.contains(document.activeElement);
  hand.show(piles.hand.map(item));
  discards.show(piles.discards.map(item).reverse());
  if (hadFocus && !section.contains(document.activeElement)) buttons[1].focus({ preventScroll: true });
  for (const [name, count] of Object.entries(counts)) setText(count, number(piles[name].length));
  setText(discarded, `${number(piles.discards.length)} discarded`);
  ACTIONS.forEach(([, , , isPossible], at) => (buttons[at].ariaDisabled = !isPossible()));
  showStack(stack, piles.pile);
  showRows(others, [...onTheTable().entries()].slice(1), otherPile);
  showDice(tell);
  buttons.at(-1).hidden = !dice.children.length;
}

function showStack(holder, copies) {
  const top = deck.byId.get(copies.at(-1)?.card);
  showFaces(holder, top?.back ? [{ ...top.back, label: "" }] : [], top?.format);
  holder.dataset.top = top ? (top.back ? "back" : "plain") : "none";
}

function otherPile(at) {
  const [top, label] = [el("span.stack", { "aria-hidden": true }), el("b")];
  const [button, mix] = [
    el("button.draw-pile", { onclick: () => draw(at) }, top),
    el("button.link-like", { onclick: () => shuffleIn(piles.stacks[at]) }, "Shuffle in"),
  ];
  const showPile = ({ name }) => {
    showStack(top, piles.stacks[at]);
    setText(label, `${name} (${number(piles.stacks[at].length)})`);
    [button.ariaLabel, mix.ariaLabel, mix.hidden] = [
      `Draw from ${name}`,
      `Shuffle ${name} into the draw pile`,
      !piles.stacks[at].length,
    ];
  };
  return { element: el("div", button, el("p", label, mix)), show: showPile };
}

function showChoices() {
  const sizeOf = (copies) => number(copies.reduce((sum, [, n]) => sum + n, 0));
  const option = (value, label, cards) => [value, `${label} (${sizeOf(cards.map((card) => [card.id, card.count]))})`];
  const options = [
    ...deck.piles.map(({ name, copies }) => [`pile ${name}`, `${name} (${sizeOf(copies)})`]),
    option("", "The whole deck", dealable()),
    ...[...Map.groupBy(dealable(), (card) => card.kind)].map(([kind, cards]) =>
      option(`kind ${kind}`, deck.piles.length ? `The kind ${kind}` : kind, cards),
    ),
  ];
  const chosen = isChosen && options.some(([value]) => value === choice.value) ? choice.value : options[0][0];
  const table = JSON.stringify([chosen, deck.piles.map((it) => it.name)]);
  show(choice, options, () => options.map(([value, label]) => el("option", { value }, label)));
  choice.value = chosen;
  if (table !== dealtFrom) [piles, dealtFrom] = [null, table];
}

onDeck(({ before }) => {
  if (before === deck) return;
  showChoices();
  follow();
  // Out of view, the cards are taken down, since their formats may have gone.
  if (section.hidden) for (const gallery of [hand, discards]) gallery.show([]);
});

addShortcuts([
  [["5"], "Try a hand"],
  [ACTIONS.map(([key]) => key), "There: deal, draw, discard the hand, reshuffle, roll"],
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
