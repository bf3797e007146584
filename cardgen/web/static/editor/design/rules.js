// The controls for showing a part only on some cards, and for repeating it.

import { el } from "../../dom.js";
import { computed, fieldOptions, labelled, menu } from "./inputs.js";
import { change, design } from "./state.js";

const CONDITIONS = { "": "On every card", has: "If it has a value in…", lacks: "If it has no value in…", is: "If it has this value in…" };
const REPEATS = { "": "Once", times: "As often as the number in…", each: "For each item of…", pairs: "For each label and value of…" };
const KINDS = { times: ["number"], each: ["list", "text"], pairs: ["pairs"] };
/** A switch that says no, or an empty list, counts as having no value. */
const FOR_SWITCHES = { has: "holds", lacks: "holds-not" };

export function ruleInputs(part) {
  return [rule("if", "Show", CONDITIONS, part.if), rule("for", "Repeat", REPEATS, part.for)];
}

function rule(word, label, options, now) {
  if (now?.line) return labelled(label, computed({ get: () => now }));
  const how = Object.keys(FOR_SWITCHES).find((it) => FOR_SWITCHES[it] === now?.how) ?? now?.how ?? "";
  const set = (news) => {
    const next = { how, field: now?.field, value: now?.value ?? "", ...news };
    next.field ??= fieldOptions(...(KINDS[next.how] ?? ["switch", "number"]))[0][0];
    if (design.fields.find((it) => it.name === next.field)?.holds) next.how = FOR_SWITCHES[next.how] ?? next.how;
    change({ change: word, rule: next.how ? next : null });
  };
  // Another way to repeat needs another kind of field.
  const way = menu(label, { get: () => how, set: (to) => set({ how: to, ...(word === "for" && { field: undefined }) }) }, options);
  const field = now && menu(`${label}: field`, { get: () => now.field, set: (to) => set({ field: to }) }, fieldOptions(...(KINDS[how] ?? [])));
  const value = how === "is" && el("input", { "aria-label": `${label}: value`, placeholder: "Its value", value: now.value, onchange: ({ target }) => set({ value: target.value.trim() }) });
  return labelled(label, way, field, value);
}
