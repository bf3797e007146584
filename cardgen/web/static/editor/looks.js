// Choosing a card's template, back and size from pictures of them.

import { counted, el } from "../dom.js";
import { pictureUrl } from "../feed.js";
import { openDesign } from "./design/state.js";
import { openDialog } from "./dialogs.js";
import { act, complain, get } from "./store.js";
import { PICTURES, chooseFiles, upload } from "./uploads.js";

const LOOKS = { template: "Template", back: "Back", card: "Size" };

/** `current` gives the card's form. */
export function looksOf(current) {
  return Object.entries(LOOKS).map(([field, label]) =>
    el(
      "button.look",
      { onclick: () => choose(field, current) },
      el("span.quiet", label),
      el("b", current().looks[field]),
    ),
  );
}

/** Radio buttons for whom a new look is. `chosen` gives the `cards` to name, and their `scope`. */
export function scopeChoice(form, field) {
  // A finished picture is its card's own template, so no choice for the deck would reach it.
  const pictures = field === "template" ? form.finishedPictures : [];
  const scopes = [
    // A standee or a die does not follow the deck's look, and a generated card has that of its kind.
    pictures.length === 0 &&
      !(form.isFolded && field !== "card") &&
      !(form.isGenerated && form.isKindDeclared) && ["deck", "The whole deck"],
    pictures.length === 0 && form.isKindDeclared && ["kind", `All ${form.kind} cards`],
    pictures.length > 1 && ["pictures", `All ${counted(pictures.length, "finished picture")}`],
    !form.fixed && (form.inLoop ? ["loop", "The cards of this loop"] : ["card", "Only this card"]),
  ].filter(Boolean);
  // It starts with whoever decides it now, since a choice for more cards than that would not show here.
  const giver = { kind: "kind", card: form.inLoop ? "loop" : "card" }[form.lookGivers[field]] ?? "deck";
  const name = crypto.randomUUID();
  const radios = scopes.map(([value, text], at) =>
    el("label", Object.assign(el("input", { type: "radio", name, value }), { checked: value === giver || !at }), text),
  );
  const options = el("div.options", { role: "radiogroup", "aria-label": "Change it for" }, radios);
  const about = pictures.length > 0 && el("p.options.quiet", "The picture goes into the frame that you choose.");
  const chosen = (scope = options.querySelector(":checked").value) =>
    scope === "pictures" ? { cards: pictures, scope: "card" } : { cards: [form.id], scope };
  return { element: el("div", options, about), chosen };
}

async function choose(field, current) {
  const form = current();
  const { answer, problems } = await get(`choices/${field}`, { id: form.id });
  if (problems) return complain(problems);
  const scopes = scopeChoice(form, field);
  const take = (value) => {
    // Nobody means to turn a whole deck into dice.
    const isTooWide = ["die", "standee"].includes(value.shape) && scopes.chosen().scope === "deck" && !form.fixed;
    const { cards, scope } = scopes.chosen(isTooWide ? (form.inLoop ? "loop" : "card") : undefined);
    dialog.close();
    act({ do: "set", values: cards.map((card) => ({ card, field, value, scope })) });
  };
  const buttons = answer.map((choice) => {
    const isNow = [choice.name, choice.about].includes(form.looks[field]);
    const button = el(
      "button.choice",
      { onclick: () => take(choice.value), "aria-pressed": isNow },
      picture(choice, form),
      choice.name,
    );
    if (choice.about) button.append(el("span.quiet", choice.about));
    return Object.assign(button, { disabled: choice.key === null && choice.name !== "none" });
  });
  const ownPicture = async () => {
    const [path] = await upload(await chooseFiles(PICTURES));
    if (path) take(path);
  };
  const own = (onclick, sign, label) =>
    el("button.choice", { onclick }, el("span.sample", el("span.plus", sign)), label);
  const design = () => {
    dialog.close();
    openDesign(form.id, field === "back" ? "back" : "front");
  };
  const more = [
    field !== "card" && own(design, "✎", "Your own design…"),
    field === "back" && own(ownPicture, "+", "Your own picture…"),
  ];
  const dialog = openDialog("looks-dialog", LOOKS[field], scopes.element, el("div.choices", more, buttons));
}

function picture({ key, size, value, name }, form) {
  if (size) return el("span.sample", el(`span.outline.${value.shape}`, { "--width": size[0], "--height": size[1] }));
  const face =
    key && el("img", { src: pictureUrl(key, { width: 256 }), alt: "", "--cut": `url(#cut-${form.format.key})` });
  return el("span.sample", face || el("span.quiet", name === "none" ? "No back" : "Not for this card"));
}
