// The form beside a card in the large view.

import { byId, capital, counted, el, prose, show } from "../dom.js";
import { addFormat } from "../faces.js";
import { onLarge, showOnEasel } from "../large.js";
import { deck, openCard } from "../main.js";
import { problem } from "../problems.js";
import { toast } from "../toast.js";
import { act, get, isBehind, onChange } from "./api.js";
import { showAim } from "./art.js";
import { askFor } from "./dialogs.js";
import { onDrafts, type } from "./drafts.js";
import { Field } from "./field.js";
import { looksOf } from "./looks.js";
import { brokenRules } from "./rules.js";

const [notices, fields, looks, actions] = ["div.notices-of-card", "div.fields", "div.looks", "div.group.card-actions"].map((name) => el(name));
const panel = el("div", { id: "form", hidden: "" }, actions, notices, fields, looks);
const rules = el("div.broken-rules", { "aria-live": "polite" });
byId("details").after(panel, rules);

/** The card in view, as the server last described it. */
export let form = null;
let rows = new Map();
let asked = 0;

onLarge((item) => {
  const isCard = Boolean(item.fields) && !deck.stale;
  [panel.hidden, rules.hidden, byId("details").hidden] = [!isCard, !isCard, isCard];
  if (!isCard) {
    forgetForm();
    return false;
  }
  const isSame = form && (form.id === item.id || form.index === deck.cards.indexOf(deck.byId.get(item.id)));
  if (!isSame) showOnEasel(item);
  // While it is being typed in, the form is newer than the deck that the page has.
  if (!isSame || !isBehind()) load(item.id, isSame);
  return true;
});

async function load(id, isSame) {
  const turn = (asked += 1);
  panel.inert = !isSame;
  const { answer, problems } = await get("card", { id });
  if (turn !== asked || !byId("large").open) return;
  panel.inert = false;
  if (answer) return take(answer, isSame);
  if (isSame) return;
  rows = new Map();
  for (const part of [actions, fields, looks]) show(part, null, () => []);
  show(notices, problems, () => problems.map((it) => problem(it)));
  form = null;
}

onChange((answer, { do: what }) => {
  if (what !== "set" || !form || panel.inert || !answer.form || !Object.hasOwn(answer.renamed, form.id)) return;
  asked += 1;
  take(answer.form, true);
});
onDrafts(() => form && showFields());
byId("large").addEventListener("close", () => byId("large").open || forgetForm());

function forgetForm() {
  form = null;
  showAim(null);
}

function take(news, isSame) {
  form = news;
  if (!isSame) rows = new Map();
  addFormat(form.format.key, form.format);
  const sides = form.faces.map((key, at) => ({ key, label: `${at ? "Back" : "Front"} of ${form.title}` }));
  showOnEasel({ title: form.title, sides, format: form.format.key });
  showFields();
  showAim(form);
  show(actions, Boolean(form.fixed), cardActions);
  show(notices, [form.fixed, form.inLoop, form.together, form.place, form.problems], cardNotices);
  show(looks, [form.looks, form.kind], () => looksOf(() => form));
  show(rules, form.rules, () => brokenRules(form.rules));
  panel.dispatchEvent(new Event("shown"));
}

/** A row stays for as long as it can, so that it keeps the focus and what is being typed. */
function showFields() {
  const old = rows;
  const has = (row, field) => row && (row.field.control === field.control || row.element.contains(document.activeElement));
  rows = new Map(form.fields.map((field) => [field.name, has(old.get(field.name), field) ? old.get(field.name) : new Field(form, field)]));
  const elements = form.fields.map((field) => {
    rows.get(field.name).show(form, field);
    return rows.get(field.name).element;
  });
  for (const element of [...fields.children]) if (!elements.includes(element)) element.remove();
  for (const element of elements) if (!element.isConnected) fields.append(element);
}

function cardNotices() {
  const place = el("span.place", form.place);
  const writeOut = () => open(act(() => ({ do: "write-out", card: form.id })));
  return [
    form.fixed && el("p.notice", prose(`${capital(form.fixed)}. Change its own values at `), place),
    form.inLoop && el(
      "div.notice",
      el("p", `A loop makes ${counted(form.together, "card")} like this, at `, place, ". A change here is for all of them."),
      el("button", { onclick: writeOut, title: "Writes the loop out as single cards" }, "Change only this card"),
    ),
    form.problems.map((it) => problem(it)),
  ];
}

function cardActions() {
  const button = (label, action, title = label) => el("button", { onclick: action, title, "aria-label": title }, label);
  const move = (by) => deck.cards[form.index + by] && open(act(() => ({ do: "move", card: form.id, to: deck.cards[form.index + by].id })));
  const addField = async () => {
    const name = (await askFor("Add a field", "Its name, such as armour", "Add")).toLowerCase().replace(/\s+/g, "_");
    if (name) type({ card: form.id, field: name, value: "?", scope: form.inLoop ? "written" : "card", was: "" });
  };
  return !form.fixed && [
    button("Duplicate", () => open(act(() => ({ do: "duplicate", card: form.id })), true)),
    button("Delete", () => remove(() => [form])),
    el("span.segments", button("←", () => move(-1), "Move earlier"), button("→", () => move(1), "Move later")),
    button("Add a field", addField),
  ];
}

/** `cards` gives each card's `id`, and its fields as they were `seen`. */
export async function remove(cards) {
  const titles = cards().map((card) => card.title);
  const answer = await act(() => ({ do: "delete", cards: cards().map(({ id, seen }) => ({ id, seen })) }));
  if (!answer) return;
  if (byId("large").open && answer.form) openCard(answer.form.id);
  const undo = el("button", { onclick: () => act(() => ({ do: "undo" })) }, "Undo");
  toast([el("span", `Deleted ${titles.length === 1 ? titles[0] : counted(titles.length, "card")}`), undo]);
}

/** Shows the card that a change was about. A new one has its first field ready to be typed over. */
export async function open(change, isNew = false) {
  const answer = await change;
  if (!answer?.form || !deck.byId.has(answer.form.id)) return;
  if (isNew) panel.addEventListener("shown", () => fields.querySelector("input, textarea")?.select(), { once: true });
  form = null;
  openCard(answer.form.id);
}
