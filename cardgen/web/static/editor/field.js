// One field of the form: its label, its control, where its value comes from, and its problems.

import { capital, el, prose, show } from "../dom.js";
import { mark } from "../problems.js";
import { controlFor } from "./controls.js";
import { discard, draftOf, insist, isConflict, type } from "./drafts.js";
import { languageName } from "./languages.js";
import { asText, labelOf } from "./values.js";

let made = 0;

export class Field {
  constructor(form, field) {
    const id = `field-${(made += 1)}`;
    this.forAll = false;
    this.control = controlFor(field.control, id, (value) => this.changed(value), form.colors);
    [this.source, this.problems] = [el("div.source"), el("div.field-problems", { id: `${id}-problems`, "aria-live": "polite" })];
    this.inputs = el("fieldset", this.control.element);
    const label = field.translates ? `${labelOf(field.translates.field)} in ${languageName(field.translates.language)}` : labelOf(field.name);
    this.element = el(`div.field.${field.control}`, { "data-field": field.name }, el("label", { for: id }, label));
    this.element.append(this.inputs, this.source, this.problems);
    this.element.querySelector(`#${id}`).setAttribute("aria-describedby", this.problems.id);
  }

  /** `written` changes the value where it stands, with its `$names`. `card` gives this card one of its own. */
  get scope() {
    const { form, field } = this;
    if (field.translates) return "translation";
    const isShared = ["kind", "anchor"].includes(field.giver);
    if (form.inLoop || (isShared && (this.forAll || form.fixed))) return "written";
    return !isShared && field.names.length > 0 ? "written" : "card";
  }

  get value() {
    return this.scope === "card" ? this.field.value : this.field.written;
  }

  get whyFixed() {
    const { form, field } = this;
    if (field.translates && !field.translates.column) return "";
    if (field.value === null || (this.scope === "written" && field.fixed)) return field.fixed;
    return field.giver === "kind" ? "" : form.fixed;
  }

  changed(value) {
    type({ card: this.form.id, field: this.field.name, value, scope: this.scope, was: this.value });
  }

  show(form, field) {
    Object.assign(this, { form, field });
    const draft = draftOf(form.id, field.name);
    this.control.show(draft ? draft.value : (this.value ?? field.text), field);
    this.inputs.disabled = Boolean(this.whyFixed);
    const { giver, place, names, overrides } = field;
    show(this.source, [giver, place, names, overrides, field.translates, this.scope, this.whyFixed, form.together, names.length && field.value], () => this.origin());
    show(this.problems, [field.problems, draft?.problems, draft && isConflict(draft) && this.value], () => [
      draft?.problems && unsaved(draft, this.value),
      field.problems.map((it) => el(`p.${it.severity}`, mark(it.severity), el("span", prose(`${capital(it.message)}. ${it.hint}`)))),
    ]);
    this.element.classList.toggle("faulty", Boolean(draft?.problems) || field.problems.some((it) => it.severity === "error"));
  }

  origin() {
    const { form, field } = this;
    if (field.translates) return field.translates.isOutdated && el("p", "The text has changed since this was translated.");
    const at = el("span.place", field.place);
    if (this.whyFixed) return !form.fixed && el("p", prose(`${capital(this.whyFixed)}. Change it at `), at);
    const filled = this.scope === "written" && field.names.length > 0;
    const gives = filled && el("p", prose(`With ${field.names.map((name) => `\`$${name}\``).join(" and ")} filled in: `), el("q", asText(field.value)));
    if (form.inLoop) return [field.giver === "loop" && el("p", "One value of the loop at ", at), gives];
    if (field.overrides) return [el("button.link-like", { onclick: () => this.changed(null) }, `Use the value of all ${form.kind} cards`), gives];
    if (!["kind", "anchor"].includes(field.giver)) return gives;
    const choice = (label, forAll) => {
      const onclick = () => {
        this.forAll = forAll;
        this.show(this.form, this.field);
      };
      return el("button", { "aria-pressed": (this.scope === "written") === forAll, onclick }, label);
    };
    return [
      el("p", field.giver === "kind" ? ["From the kind ", el("b", form.kind), ", at "] : "Shared with other cards, at ", at),
      el("span.segments", { role: "group", "aria-label": "Change it for" }, !form.fixed && choice("This card", false), choice("All of them", true)),
      gives,
    ];
  }
}

/** Why a draft was not saved, and what to do with it. */
export function unsaved(draft, now) {
  const [{ message, hint }] = draft.problems;
  const theirs = isConflict(draft) && now !== undefined && [" It is now ", el("q", asText(now)), "."];
  return el(
    "div.unsaved",
    el("p", mark("error"), el("span", el("b", "Not saved. "), prose(`${capital(message)}. ${hint ?? ""}`), theirs)),
    el(
      "span.group",
      el("button", { onclick: () => insist(draft) }, isConflict(draft) ? "Keep mine" : "Try again"),
      el("button", { onclick: () => discard(draft) }, isConflict(draft) ? "Take theirs" : "Discard"),
    ),
  );
}
