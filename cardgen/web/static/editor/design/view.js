// The Design view: a card's template, changed on the real card.

import { counted, el, setText, show, showRows } from "../../dom.js";
import { showFaces } from "../../faces.js";
import { addShortcuts } from "../../keys.js";
import { addView, deck } from "../../main.js";
import { problem } from "../../problems.js";
import { onStore, refresh } from "../store.js";
import { layers, showLayers } from "./layers.js";
import { dropFiles, palette, showPalette } from "./palette.js";
import { properties, showProperties } from "./properties.js";
import { board, hint, showStage } from "./stage.js";
import { showStarters, startFromFrame, starters } from "./starters.js";
import { design, select, turnTo, wanted } from "./state.js";

let isChoosing = false;

const section = addView("design", "Design", "cards", () => {
  if (!wanted.isOpen) refresh();
  draw();
});
const sides = ["front", "back"].map((side) =>
  el("button", { value: side, onclick: () => turnTo(wanted.card, side) }, side === "front" ? "Front" : "Back"),
);
const cards = el("select", { "aria-label": "The card to show", onchange: () => turnTo(cards.value) });
const [file, again] = [el("span.quiet.file"), el("button", { onclick: () => choose(true) }, "New design…")];
const [strip, problems] = [
  el("div.hardest", { role: "group", "aria-label": "The hardest cards" }),
  el("div.design-problems", { "aria-live": "polite" }),
];
const desk = el(
  "div.desk",
  { onpointerdown: ({ target }) => target.matches(".desk, .room") && select(null) },
  strip,
  el("div.room", board),
  hint,
  problems,
);
const bench = el("div.bench", el("div.shelf", palette, layers), desk, properties);
const waiting = el("p.empty");
section.append(el("div.group.design-bar", el("span.segments", sides), cards, file, again), waiting, starters, bench);

function choose(is) {
  isChoosing = is;
  draw();
}

function hardCard(id) {
  const [face, words] = [el("span"), el("span.quiet")];
  const element = el("button", { onclick: () => turnTo(id) }, face, words);
  const showCard = ({ why }) => {
    const card = deck.byId.get(id);
    showFaces(face, [{ ...card[design.side], label: card.title }], card.format);
    setText(words, why.join(", "));
    Object.assign(element, { title: card.title, ariaPressed: id === design.card.id });
  };
  return { element, show: showCard };
}

function showProblems() {
  const find = ({ cards: [card], line }, all) => {
    select(design.parts.findLast((it) => it.line === line));
    if (!all.includes(design.card.id) && deck.byId.has(card)) turnTo(card);
  };
  const row = (it) => {
    const whose = it.cards.includes(design.card.id)
      ? "Show the part"
      : `Show it on ${deck.byId.get(it.cards[0])?.title}`;
    return el(
      "div",
      problem({ ...it, place: "", excerpt: null, related: [], cures: [] }),
      el("button", { onclick: () => find(it, it.cards) }, whose),
    );
  };
  show(problems, [design.problems, design.card.id], () => design.problems.map(row));
}

function draw() {
  wanted.isOpen = !section.hidden;
  if (section.hidden || !deck) return;
  const isReady = Boolean(design) && deck.cards.length > 0;
  const isStarting = isReady && (isChoosing || !design.file);
  [waiting.hidden, starters.hidden, bench.hidden, again.hidden] = [
    isReady,
    !isStarting,
    !isReady || isStarting,
    !isReady || isStarting,
  ];
  setText(waiting, deck.cards.length ? "Drawing the card…" : "A design needs a card to show. Add one under Cards.");
  for (const button of sides) button.ariaPressed = button.value === wanted.side;
  const titles = deck.cards.map(({ id, title, kind }) => [id, title, kind]);
  const options = (kind) =>
    titles.filter((it) => it[2] === kind).map(([value, title]) => el("option", { value }, title));
  show(cards, titles, () =>
    deck.kinds.map((kind) => (deck.kinds.length > 1 ? el("optgroup", { label: kind }, options(kind)) : options(kind))),
  );
  cards.value = wanted.card;
  setText(file, design?.file ? `${design.file}, on ${counted(design.count, "card")}` : "");
  if (isStarting) showStarters(() => choose(false));
  if (bench.hidden) return;
  const hardest = design.hardest.filter(({ id }) => deck.byId.get(id)?.[design.side]);
  showRows(
    strip,
    hardest.map((it) => [it.id, it]),
    hardCard,
  );
  for (const showPart of [showPalette, showLayers, showStage, showProperties, showProblems]) showPart();
}

section.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
section.addEventListener("drop", (event) => {
  const files = [...event.dataTransfer.files];
  if (!files.length || !design) return;
  event.preventDefault();
  if (bench.hidden) startFromFrame(files);
  else dropFiles(event, files);
});
addShortcuts([
  [["←", "→", "↑", "↓"], "Design: move the part. Shift goes further, and Alt sizes it."],
  [["[", "]"], "Design: turn the part"],
  [["Alt", "←", "→", "↑", "↓"], "Design, in the layers: reorder, and go out of a row or into one"],
  [["Ctrl", "D"], "Design: duplicate the part"],
]);
addEventListener("hashchange", draw);
onStore(draw);
