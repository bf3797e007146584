// One thing to type in: its label, its control, a note, and its problems.

import { el, explained, once, show } from "../dom.js";
import { cureList, mark } from "../problems.js";
import { controlFor } from "./controls.js";
import { discard, draftAt, insist, isConflict, type } from "./drafts.js";
import { act } from "./store.js";

let made = 0;

export class Field {
  /** `control` is the kind of its control. `colors` are those that a colour's control offers. */
  constructor(label, control, colors = {}) {
    const id = `field-${(made += 1)}`;
    this.control = controlFor(
      control,
      id,
      (value, isChosen) => (isChosen ? this.choose(value) : this.type(value)),
      colors,
    );
    [this.note, this.problems] = [
      el("div.source"),
      el("div.field-problems", { id: `${id}-problems`, "aria-live": "polite" }),
    ];
    this.inputs = el("fieldset", this.control.element);
    this.element = el(
      `div.field.${control}`,
      el("label", { for: id, dir: "auto" }, label),
      this.inputs,
      this.note,
      this.problems,
    );
    this.input = this.element.querySelector(`#${id}`);
    this.input.setAttribute("aria-describedby", this.problems.id);
  }

  type(value) {
    const { address, about, emptyIsNone, isNew } = this.shown;
    const seen = isNew ? "" : this.shown.value;
    type(address, emptyIsNone && value === "" ? null : value, about, address.cards ? [seen] : seen);
  }

  choose(value) {
    const { cards, ...address } = this.shown.address;
    act(cards ? { do: "set", values: [{ ...address, card: cards[0], value }] } : { ...address, value });
  }

  /** `address` is where it is saved, as in drafts.js, and `about` what to call it there. If it `isNew`, nothing is there yet. */
  show(shown) {
    this.shown = shown;
    const { address, value, hex, isFixed = false, problems = [] } = shown;
    const draft = draftAt(address);
    this.control.show(draft ? draft.value : value, { hex });
    this.inputs.disabled = isFixed;
    const told = (it) => [el(`p.${it.severity}`, mark(it.severity), el("span", explained(it))), cureList(it)];
    show(this.problems, [problems, draft?.problems, draft?.typing], () => [
      draft?.problems && unsaved(draft),
      problems.map(told),
    ]);
    this.element.classList.toggle("faulty", Boolean(draft?.problems) || problems.some((it) => it.severity === "error"));
  }
}

/** Why a draft was not saved, and what to do with it. */
export function unsaved(draft) {
  const [first] = draft.problems;
  const [keep, drop] = isConflict(draft)
    ? ["Keep mine", "Take theirs"]
    : [first.code === "recovered" ? "Save it" : "Try again", "Discard"];
  return el(
    "div.unsaved",
    el("p", mark("error"), el("span", el("b", "Not saved. "), explained(first))),
    el(
      "span.group",
      el("button", { onclick: once(() => insist(draft)) }, keep),
      el("button", { onclick: once(() => discard(draft)) }, drop),
    ),
  );
}
