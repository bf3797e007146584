// One field of a card's form, which also says where its value comes from and whose it is to be.

import { capital, el, prose, show } from "../dom.js";
import { Field } from "./field.js";
import { languageName } from "./languages.js";
import { act } from "./store.js";
import { asText, labelOf } from "./values.js";

const OWN = ["title", "name", "art"];

export function cardField(form, first) {
  const { translates } = first;
  const label = translates
    ? `${labelOf(translates.field)} in ${languageName(translates.language)}`
    : labelOf(first.name);
  const box = new Field(label, first.control, form.colors);
  box.element.dataset.field = first.name;
  // What is given to a kind's only card is meant for the next ones too.
  let forAll = Boolean(first.phrase) || (first.control === "color" && form.isKindDeclared && form.inKind === 1);

  function showField([card, field]) {
    const { name, giver, hasNames } = field;
    // A translation for one card alone goes into a field of its own.
    const phrase = (forAll || field.sharedBy < 2) && field.phrase;
    const isShared = ["kind", "anchor"].includes(giver) || (forAll && giver === "nothing");
    const own = card.inLoop && giver !== "loop" && !translates ? "loop" : "card";
    const scope = isShared && (forAll || card.fixed) ? (giver === "anchor" ? giver : "kind") : own;
    const address = phrase
      ? { do: "translation", language: translates.language, ...phrase }
      : { do: "set", cards: [card.id], field: name, scope, hasNames };
    const isFixed = !phrase && Boolean(field.fixed || (card.fixed && scope !== "kind"));
    box.show({ ...field, address, isFixed, isNew: field.phrase && !phrase, about: `${label} of ${card.title}` });
    const facts = [
      giver,
      scope,
      hasNames && field.filled,
      field.place,
      field.overrides,
      field.translates,
      field.fixed,
      field.sharedBy,
      forAll,
    ];
    show(box.note, facts, () =>
      translates ? [outdated(field), field.sharedBy > 1 && shared(card, field)] : origin(card, field, scope),
    );
  }

  function outdated({ translates: { isOutdated } }) {
    const confirm = el("button", { onclick: () => box.choose(box.shown.value) }, "It is still right");
    return isOutdated && [el("p", "The text has changed, so this is not printed until you correct it."), confirm];
  }

  function origin(card, field, scope) {
    const at = el("span.place", field.place);
    if (field.fixed) return el("p", prose(`${capital(field.fixed)}. Change it at `), at);
    const gives = field.hasNames && el("p", "It prints as ", el("q", asText(field.filled)));
    if (field.giver === "loop") return el("p", "The loop gives each card its own. A change is for this card alone.");
    const link = (text, onclick, more = "") =>
      el(`button.link-like.${more}`, { onclick, onmousedown: (event) => event.preventDefault() }, text);
    if (field.overrides && !card.inLoop)
      return [link(`Use the value of all ${card.kind} cards`, () => box.choose(null)), gives];
    if (!["kind", "anchor"].includes(field.giver)) {
      const share = () => {
        const value = { card: card.id, field: field.name, hasNames: field.hasNames };
        act(() => ({
          do: "set",
          values: [
            { ...value, value: box.shown.value, scope: "kind" },
            { ...value, value: null },
          ],
        }));
      };
      const isSharable =
        field.giver === "card" && card.isKindDeclared && !card.isKind && !card.inLoop && !OWN.includes(field.name);
      return [isSharable && link(`Give it to all ${card.kind} cards`, share, "when-focused"), gives];
    }
    return [
      el(
        "p",
        field.giver === "kind" ? ["From the kind ", el("b", card.kind), ", at "] : "Shared with other cards, at ",
        at,
      ),
      whose(!card.fixed && (card.inLoop ? "This loop" : "This card"), scope === field.giver),
      gives,
    ];
  }

  const shared = (card, { sharedBy }) => [
    el("p", `${sharedBy} cards have this text, and share its translation.`),
    whose(!card.fixed && "This card", forAll),
  ];

  function whose(own, isForAll) {
    const choice = (text, all) => {
      const onclick = () => {
        forAll = all;
        showField(row.data);
      };
      return el("button", { "aria-pressed": isForAll === all, onclick }, text);
    };
    return el(
      "span.segments",
      { role: "group", "aria-label": "Change it for" },
      own && choice(own, false),
      choice("All of them", true),
    );
  }

  const row = { element: box.element, show: showField };
  return row;
}
