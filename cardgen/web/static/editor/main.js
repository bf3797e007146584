// What `cardgen edit` adds to the preview's page: undo and redo, what is not saved, and the editor's own parts.

import { byId, el, prose, show } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { deck, onDeck } from "../main.js";
import { onAnswer } from "../problems.js";
import { settings } from "../settings.js";
import { act, get, onChange } from "./api.js";
import { drafts, onDrafts } from "./drafts.js";
import { unsaved } from "./field.js";
import { addCard } from "./gallery.js";
import { showLanguages } from "./languages.js";
import { asText, labelOf } from "./values.js";
import "./print.js";
import "./table.js";
import "../start/arrival.js";

document.body.classList.add("editing");

const SIGNS = { undo: "↶", redo: "↷" };
const step = (what) => act(() => ({ do: what }));
const historyButtons = () =>
  el("span.segments.history", Object.entries(SIGNS).map(([what, sign]) => el("button", { "data-step": what, onclick: () => step(what) }, sign)));
byId("link").after(historyButtons());
byId("next").after(historyButtons());

const [notice, notSaved] = [el("div.notice", { hidden: "" }), el("div.not-saved", { role: "alert" })];
byId("alarm").after(notice, notSaved);

function showStatus(status) {
  for (const button of document.querySelectorAll("[data-step]")) {
    const what = button.dataset.step;
    const label = `${labelOf(what)} ${status[what]}`.trim();
    Object.assign(button, { title: `${label} (Ctrl+${what === "undo" ? "Z" : "Y"})`, ariaLabel: label, ariaDisabled: !status[what] });
  }
  showLanguages(status);
  notice.hidden = status.hasDeckFile;
  show(notice, status.hasDeckFile, () => [
    el("p", "These cards have no deck file yet. With one, you can choose their template, back and size, and add kinds."),
    el("button", { onclick: () => act(() => ({ do: "make-deck-file" })) }, "Make a deck file"),
  ]);
}

function showUnsaved() {
  const refused = [...drafts].filter((draft) => draft.problems);
  const whose = (draft) => `${labelOf(draft.field)} of ${deck.byId.get(draft.card)?.title ?? draft.card}: `;
  show(notSaved, refused, () => refused.map((draft) => el("div.notice", el("p", whose(draft), el("q", asText(draft.value))), unsaved(draft))));
}

onAnswer(({ message }, { label, text }) => act(() => ({ do: "answer", message, label, text })));
onChange(showStatus);
onDrafts(showUnsaved);
onDeck(async () => {
  const { answer, problems } = await get("status");
  if (answer) return showStatus(answer);
  notice.hidden = false;
  show(notice, problems, () => el("p", el("b", "This page cannot save. "), prose(problems[0].message)));
});

addShortcuts([
  [["N"], "Add a card"],
  [["Delete"], "Delete the card"],
  [["Alt", "←", "→"], "Move the card"],
  [["Ctrl", "Z", "Y"], "Undo and redo"],
]);
document.addEventListener("keydown", (event) => {
  const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  const isElsewhere = event.target.closest("dialog:not(#large), [type=search], #question");
  if (isCommand && "zy".includes(key) && !isElsewhere) step(key === "y" || event.shiftKey ? "redo" : "undo");
  else if (key === "n" && !isCommand && settings.shortcuts && !event.target.closest("dialog, input, textarea, select") && !byId("view-cards").hidden) addCard();
  else return;
  event.preventDefault();
});
