// The Game view: all that a game needs beside its cards, one part at a time.

import { el } from "../../dom.js";
import { addView } from "../../main.js";
import { onStore, part, refresh, store, want } from "../store.js";
import { fontsPart, iconsPart } from "./assets.js";
import { kindsPart } from "./kinds.js";
import { languagesPart } from "./languages.js";
import { pilesPart } from "./piles.js";
import { rulebookPart } from "./rulebook.js";
import { rulesPart } from "./rules.js";
import { aboutPart, colorsPart, keywordsPart } from "./settings.js";

/** Each gives `{element, show}` for the function that says whether it is in view. `show` gets the store's `game`. */
const PARTS = {
  about: ["Name and credit", aboutPart],
  kinds: ["Kinds", kindsPart],
  piles: ["Piles", pilesPart],
  rules: ["Rules", rulesPart],
  rulebook: ["Rulebook", rulebookPart],
  colors: ["Colours", colorsPart],
  fonts: ["Fonts", fontsPart],
  icons: ["Icons", iconsPart],
  keywords: ["Keywords", keywordsPart],
  languages: ["Languages", languagesPart],
};
let before = null;

const section = addView("game", "Game", "cards", () => {
  if (before !== inView()) refresh();
  before = inView();
  draw();
});

function inView() {
  const [, name] = location.hash.split("/");
  if (section.hidden) return null;
  return Object.hasOwn(PARTS, name ?? "") ? name : "about";
}

const parts = Object.entries(PARTS).map(([name, [title, make]]) => {
  const { element, show } = make(() => inView() === name);
  return {
    name,
    show,
    link: el("a", { href: `#game/${name}` }, title),
    panel: el(`div.panel.part-${name}`, el("h2", title), element),
  };
});
const content = el(
  "fieldset.game-part",
  parts.map(({ panel }) => panel),
);
section.append(
  el(
    "div.game-parts",
    { role: "navigation", "aria-label": "Parts of the game" },
    parts.map(({ link }) => link),
  ),
  content,
);

function draw() {
  const game = part("game");
  if (section.hidden) before = null;
  if (game || section.hidden) content.inert = !game;
  content.disabled = store.state.hasDeckFile === false;
  for (const { name, show, link, panel } of parts) {
    [panel.hidden, link.ariaCurrent] = [name !== inView(), name === inView() && "page"];
    if (game && !panel.hidden) show(game);
  }
}

want("game", () => inView() && "");
onStore(draw);
