// Choosing a card's template, back and size from pictures of them.

import { el } from "../dom.js";
import { pictureUrl } from "../feed.js";
import { complain, get } from "./api.js";
import { openDialog } from "./dialogs.js";
import { type } from "./drafts.js";

const LOOKS = { template: "Template", back: "Back", card: "Size" };

/** `current` gives the card's form. */
export function looksOf(current) {
  return Object.entries(LOOKS).map(([field, label]) =>
    el("button.look", { onclick: () => choose(field, current) }, el("span.quiet", label), el("b", current().looks[field])),
  );
}

async function choose(field, current) {
  const form = current();
  const { answer, problems } = await get(`choices/${field}`, { id: form.id });
  if (problems) return complain(problems);
  const scopes = [
    ["deck", "The whole deck"],
    form.isKindDeclared && ["kind", `All ${form.kind} cards`],
    !form.fixed && (form.inLoop ? ["written", "The cards of this loop"] : ["card", "Only this card"]),
  ].filter(Boolean);
  // It starts with whoever decides it now, since a choice for more cards than that would not show here.
  const giver = { kind: "kind", card: form.inLoop ? "written" : "card" }[form.lookGivers[field]] ?? "deck";
  const radios = scopes.map(([value, text]) =>
    el("label", Object.assign(el("input", { type: "radio", name: "scope", value }), { checked: value === giver }), text),
  );
  const buttons = answer.map((choice) => {
    const onclick = () => {
      const scope = dialog.querySelector(":checked")?.value ?? "deck";
      dialog.close();
      type({ card: current().id, field, value: choice.value, scope });
    };
    const isNow = [choice.name, choice.about].includes(form.looks[field]);
    return el("button.choice", { onclick, "aria-pressed": isNow }, picture(choice, form), choice.name, choice.about && el("span.quiet", choice.about));
  });
  const options = el("div.options", { role: "radiogroup", "aria-label": "Change it for" }, radios);
  const dialog = openDialog("looks-dialog", LOOKS[field], options, el("div.choices", buttons));
}

function picture({ key, size, value, name }, form) {
  if (size) return el("span.sample", el(`span.outline.${value.shape}`, { "--width": size[0], "--height": size[1] }));
  const face = key && el("img", { src: pictureUrl(key, { width: 256 }), alt: "", "--cut": `url(#cut-${form.format.key})` });
  return el("span.sample", face || el("span.quiet", name === "none" ? "No back" : "Not for this card"));
}
