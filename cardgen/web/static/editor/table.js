// The Table view: a row for each card. What is typed in one of several ticked rows goes to all of them.

import { capital, counted, el, number, setText, show } from "../dom.js";
import { addView, deck, openCard } from "../main.js";
import { toast } from "../toast.js";
import { act, complain, get, isBehind, onChange } from "./api.js";
import { draftOf, onDrafts, type } from "./drafts.js";
import { remove } from "./inspector.js";
import { pastedRows, pasting } from "./paste.js";
import { brokenRules } from "./rules.js";
import { fromText, labelOf, showText } from "./values.js";

const ROWS_AT_ONCE = 200;

const [head, body, advice, rules] = [el("tr"), el("tbody"), el("p.quiet"), el("div.broken-rules", { "aria-live": "polite" })];
const more = el("button.more", { onclick: () => draw((shown += ROWS_AT_ONCE)) });
const addRow = el("button.primary", { onclick: add }, "Add a card");
const deleteRows = el("button", { onclick: () => remove(ticked), hidden: "" });
addView("table", "Table", "cards", refresh).append(
  el("div.group", addRow, deleteRows, advice),
  el("div.grid", el("table", el("thead", head), body), more),
  rules,
);

let columns = [];
let cards = [];
let shown = ROWS_AT_ONCE;
let asked = 0;
let loadedFor = null;

const ticked = () => cards.filter((_, at) => body.rows[at]?.querySelector("input").checked);
const isOpen = (card, at) => !card.fixed && !card.inLoop && card.values[at] !== null;

async function refresh() {
  show(rules, deck.rules, () => brokenRules(deck.rules.filter((rule) => !rule.passed)));
  if (isBehind() || loadedFor === deck) return;
  const turn = (asked += 1);
  const { answer, problems } = await get("table");
  if (turn !== asked) return;
  if (problems) return complain(problems);
  const sameShape = JSON.stringify(answer.columns.map((it) => it.name)) === JSON.stringify(columns.map((it) => it.name));
  if (!sameShape) body.replaceChildren();
  if (answer.rows.length !== cards.length) for (const box of body.querySelectorAll("input")) box.checked = false;
  [columns, cards, loadedFor] = [answer.columns, answer.rows, deck];
  draw();
}

function draw() {
  show(head, [columns, deck.kinds.length], () => [
    el("th", el("input", { type: "checkbox", "aria-label": "Tick all", onchange: tickAll })),
    el("th", { scope: "col" }, "Kind"),
    columns.map(({ name, control }) => el(`th.${control}`, { scope: "col" }, labelOf(name))),
  ]);
  while (body.rows.length > Math.min(shown, cards.length)) body.lastChild.remove();
  cards.slice(0, shown).forEach((card, at) => fill(body.rows[at] ?? body.appendChild(newRow()), card));
  more.hidden = cards.length <= shown;
  setText(more, `${number(cards.length - shown)} more`);
  showTicks();
}

function newRow() {
  const row = el("tr", el("td", el("input", { type: "checkbox", onchange: showTicks })));
  row.append(el("td", el("button.link-like", { onclick: () => openCard(cards[row.sectionRowIndex].id) })));
  row.append(...columns.map(() => el("td", el("textarea", { rows: 1, dir: "auto" }))));
  return row;
}

function fill(row, card) {
  row.querySelector("input").ariaLabel = `Tick ${card.title}`;
  Object.assign(row.querySelector("button"), { textContent: card.kind, title: `Open ${card.title}`, ariaLabel: `Open ${card.title}` });
  row.querySelectorAll("textarea").forEach((box, at) => {
    const { name, control } = columns[at];
    const [draft, isInherited] = [draftOf(card.id, name), card.inherited.includes(at) && card.values[at] !== ""];
    showText(box, draft ? draft.value : card.values[at], control);
    const why = card.fixed || (card.inLoop ? "a loop makes this card, so open it to change it" : "this value has lists inside it");
    box.title = isOpen(card, at) ? (isInherited ? `From the kind ${card.kind}` : "") : `${capital(why.replaceAll("`", ""))} (${card.place})`;
    Object.assign(box, { readOnly: !isOpen(card, at), ariaLabel: `${labelOf(name)} of ${card.title}` });
    box.className = [isInherited && "inherited", draft?.problems && "faulty"].filter(Boolean).join(" ");
  });
}

function tickAll({ target }) {
  for (const box of body.querySelectorAll("input")) box.checked = target.checked;
  showTicks();
}

function showTicks() {
  const count = ticked().length;
  Object.assign(deleteRows, { hidden: !count, textContent: `Delete ${counted(count, "card")}` });
  const fixed = cards.find((card) => card.fixed)?.fixed.replaceAll("`", "");
  const usual = fixed ? `${capital(fixed)}.` : "Paste rows from a spreadsheet into any cell. Tick rows to change them together.";
  setText(advice, count > 1 ? `What you type in one goes to all ${number(count)}.` : usual);
}

async function add() {
  if (!(await act(() => ({ do: "add", after: cards.at(-1)?.id, rows: [{ title: "New card" }] })))) return;
  shown = Math.max(shown, deck.cards.length);
  await refresh();
  body.lastChild.querySelector("textarea").select();
}

const cellOf = (box) => [box.closest("tr").sectionRowIndex, box.parentElement.cellIndex - 2];

body.addEventListener("input", ({ target }) => {
  if (!target.matches("textarea")) return;
  const [row, at] = cellOf(target);
  const { name, control } = columns[at];
  const together = ticked().includes(cards[row]) ? ticked() : [cards[row]];
  asked += 1;
  for (const card of together.filter((it) => isOpen(it, at))) {
    type({ card: card.id, field: name, value: fromText(target.value, control), was: card.values[at] });
    if (card !== cards[row]) fill(body.rows[cards.indexOf(card)], card);
  }
});

body.addEventListener("paste", (event) => {
  const rows = pastedRows(event.clipboardData.getData("text/plain"));
  if (!event.target.matches("textarea") || (rows.length < 2 && !(rows[0]?.length > 1))) return;
  event.preventDefault();
  const [row, at] = cellOf(event.target);
  if (!pasting(rows, columns, at, [])) return toast([el("span", "Those rows have more cells than there are columns. Copy them with their header row.")]);
  act(() => ({ ...pasting(rows, columns, at, cards.slice(row)), after: cards.at(-1).id }));
});

body.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!target.matches("textarea") || event.shiftKey || event.isComposing) return;
  const isOneLine = !target.value.includes("\n");
  const by = key === "Enter" || (key === "ArrowDown" && isOneLine) ? 1 : key === "ArrowUp" && isOneLine ? -1 : 0;
  if (!by) return;
  event.preventDefault();
  const [row, at] = cellOf(target);
  body.rows[row + by]?.querySelectorAll("textarea")[at].select();
});

onChange(({ renamed = {} }, { values = [] }) => {
  loadedFor = null;
  const byId = new Map(cards.map((card) => [card.id, card]));
  for (const { card, field, value } of values) {
    const at = columns.findIndex((column) => column.name === field);
    if (at >= 0 && byId.has(card)) byId.get(card).values[at] = value;
  }
  for (const card of cards) card.id = Object.hasOwn(renamed, card.id) ? renamed[card.id] : card.id;
});
onDrafts((saved) => saved.length || (cards.length > 0 && draw()));
