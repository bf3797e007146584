// The Review view: what was understood of each file, beside the real cards, which redraw.

import { byId, el, once, show } from "../../dom.js";
import { Gallery } from "../../gallery.js";
import { backItems, cardItem } from "../../items.js";
import { addView, deck, go, openCard } from "../../main.js";
import { problem } from "../../problems.js";
import { act, onAction, onStore, part, refresh, store, want } from "../store.js";
import { menu, redraw } from "./controls.js";
import { pdfPanel } from "./pdf.js";
import { picturesPanel } from "./pictures.js";
import { tablePanel } from "./table.js";

const [questions, size, panels] = [el("div.questions"), el("span"), el("fieldset.panels")];
const [cards, nothing] = [el("ul.gallery"), el("p.empty", "No cards yet")];
const gallery = new Gallery(cards, (id) => openCard(id.replace("back of ", "")));
const answers = el("div.group");
const saving = el("p.quiet");
let wasInView = false;

const section = addView("review", "Review", "cards", () => {
  if (!wasInView) refresh();
  draw();
});
section.append(
  el(
    "div.understood",
    el(
      "div.heading",
      el("div", el("h2", "Is this what you meant?"), saving),
      el("div.group", size, el("button.primary", { onclick: once(finish) }, "Looks right")),
    ),
    questions,
    answers,
    panels,
  ),
  el("div.result", { role: "group", "aria-label": "The cards as they will print" }, cards, nothing),
);
const tab = Object.assign(document.querySelector('nav [href="#review"]'), { hidden: true });

/** Without a deck file, the answers would be gone when the editor stops. */
async function finish() {
  const hasAnswers = (review) => review && !review.isWaiting && Object.keys(review.answers).length > 0;
  await act(() => hasAnswers(part("review")) && { do: "make-deck-file" });
  go("cards");
}

function draw() {
  wasInView = !section.hidden;
  if (section.hidden || !deck) return;
  const review = part("review");
  const asked = deck.errors.filter((it) => it.choices.length);
  show(questions, asked, () => asked.map((it) => problem({ ...it, excerpt: null })));
  // A few backs come first, since they would be lost below many fronts. Of many, each stands beside its front.
  const shared = backItems(deck.cards, deck);
  const arePaired = shared.length > 3;
  const backs = arePaired ? [] : shared.map((item) => ({ ...item, id: `back of ${item.id}`, title: "Back" }));
  cards.classList.toggle("paired", arePaired);
  gallery.show([...backs, ...deck.cards.map((card) => cardItem(card, deck, arePaired))]);
  nothing.hidden = deck.cards.length > 0;
  if (!review) return;
  const kept = store.state.hasDeckFile ? "Each choice is saved in the deck file" : "A deck file will keep your choices";
  saving.textContent = review.isWaiting ? "Answer this first." : `${kept}. Your own files stay as they are.`;
  show(answers, review.answers, () =>
    Object.entries(review.answers).map(([key, value]) =>
      el(
        "button",
        { onclick: once(() => act({ do: "ask-again", key })) },
        "Ask again: ",
        el("code", `${key}: ${value}`),
      ),
    ),
  );
  panels.disabled = review.isWaiting;
  const { tables, pictures, pdfs } = review;
  const sizes = { ...review.sizes, ...(pictures && { [pictures.ownSize]: "The pictures' own shape" }) };
  redraw(
    size,
    [sizes, review.size, pdfs.length],
    () => !pdfs.length && menu("Card size", sizes, review.size, (value) => act({ do: "card-size", value })),
  );
  redraw(panels, [tables, pictures, pdfs], () => [
    tables.map(tablePanel),
    pictures && picturesPanel(pictures),
    pdfs.map(pdfPanel),
  ]);
  for (const panel of panels.children) panel.showCards?.();
}

let isFirst = true;
onAction(() => (section.ariaBusy = true));
want("review", () => (section.hidden ? undefined : ""));
onStore(() => {
  const { hasDeckFile, hasInputs } = store.state;
  section.ariaBusy = false;
  tab.hidden = !hasInputs && section.hidden;
  if (hasDeckFile === undefined) return;
  if (isFirst && !hasDeckFile && !location.hash && !byId("large").open) go("review");
  isFirst = false;
  draw();
});
