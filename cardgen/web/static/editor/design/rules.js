// The controls for showing a part only on some cards, and for repeating it.

import { el } from "../../dom.js";
import { complain } from "../store.js";
import { computed, fieldOptions, labelled, menu } from "./inputs.js";
import { change, design } from "./state.js";

const CONDITIONS = {
  "": "On every card",
  has: "If it has a value in…",
  lacks: "If it has no value in…",
  is: "If it has this value in…",
};
const REPEATS = {
  "": "Once",
  times: "As often as the number in…",
  each: "For each item of…",
  pairs: "For each label and value of…",
};
const KINDS = { times: ["number"], each: ["list", "text", "line", "pairs"], pairs: ["pairs"] };
/** A switch that says no, or an empty list, counts as having no value. */
const FOR_SWITCHES = { has: "holds", lacks: "holds-not" };

export function ruleInputs(part) {
  const own = part.values.href?.field ?? /\{\{ *(\w+) *\}\}/.exec(part.values.words)?.[1];
  return [
    part.branch > 0 && el("p.computed", `It stands in the condition or loop at ${design.file}:${part.branch}.`),
    rule("if", "Show", part.branch ? { ...CONDITIONS, "": "Wherever that allows" } : CONDITIONS, part.if, own),
    rule("for", "Repeat", REPEATS, part.for, own),
  ];
}

/** Those that suit this rule. One that no card has yet may still come to. */
function fieldsFor(how) {
  const suits = (name) =>
    design.fields.some((it) => it.name === name && (!KINDS[how] || KINDS[how].includes(it.kind) || !it.example));
  return fieldOptions(...(KINDS[how] ?? ["switch", "number"])).filter(([name]) => suits(name));
}

/** `own` is the field that the part shows. */
function rule(word, label, options, now, own) {
  if (now?.line) return labelled(label, computed({ get: () => now }));
  const how = Object.keys(FOR_SWITCHES).find((it) => FOR_SWITCHES[it] === now?.how) ?? now?.how ?? "";
  const set = (news) => {
    const next = { how, field: now?.field, value: now?.value ?? "", ...news };
    const names = fieldsFor(next.how).map(([name]) => name);
    next.field ??= names.includes(own) ? own : names[0];
    if (!next.field)
      return complain([{ message: "no card has a field that suits this", hint: "Add one to a card first." }]);
    if (design.fields.find((it) => it.name === next.field)?.holds) next.how = FOR_SWITCHES[next.how] ?? next.how;
    return change({ change: word, rule: next.how ? next : null });
  };
  // Another way to repeat needs another kind of field.
  const way = menu(
    label,
    { get: () => how, set: (to) => set({ how: to, ...(word === "for" && { field: undefined }) }) },
    options,
  );
  const field =
    now && menu(`${label}: field`, { get: () => now.field, set: (to) => set({ field: to }) }, fieldsFor(how));
  const value =
    how === "is" &&
    el("input", {
      "aria-label": `${label}: value`,
      placeholder: "Its value",
      value: now.value,
      onchange: ({ target }) => set({ value: target.value.trim() }),
    });
  return el("div.rule-of-part", labelled(label, way, field, value));
}
