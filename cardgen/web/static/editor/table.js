// The Table view: a row for each card. What is typed in one of several ticked rows goes to all of them.

import { byId, capital, counted, el, number, once, setText, show, showRows } from "../dom.js";
import { matching } from "../items.js";
import { addView, deck, openCard } from "../main.js";
import { toast } from "../toast.js";
import { put } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { draftAt, onSaved, type } from "./drafts.js";
import { adding } from "./gallery.js";
import { kindChoice, remove, renameOffer } from "./inspector.js";
import { pastedForm, pastedRows, pasting } from "./paste.js";
import { act, actAndTell, onStore, part, refresh, store, want } from "./store.js";
import { fromText, labelOf, showText } from "./values.js";

const ROWS_AT_ONCE = 200;
const { ticks } = store;

const [head, body, advice, renaming, moving] = [el("tr"), el("tbody"), el("p.quiet"), el("div"), el("span")];
const tickAll = el("input", {
  type: "checkbox",
  "aria-label": "Tick all",
  onchange: () => tick(cards, tickAll.checked),
});
const more = el("button.more", { onclick: () => draw((shown += ROWS_AT_ONCE)) });
const deleteRows = el("button", {
  onclick: once(
    async () =>
      (await remove(ticked())) &&
      tick(
        [...ticks].map((id) => ({ id })),
        false,
      ),
  ),
  hidden: "",
});
const section = addView("table", "Table", "cards", () => (part("table") ? draw() : refresh()));
const grid = el("div.grid", { inert: "" }, el("table", el("thead", head), body), more);
section.append(
  el("div.group", el("button.primary", { onclick: once(add) }, "Add a card"), deleteRows, moving, advice),
  grid,
  renaming,
);

let columns = [];
/** Those that the search and the kind leave in view. */
let cards = [];
let shown = ROWS_AT_ONCE;

want("table", () => (section.hidden ? null : byId("kind").value));
onStore(draw);
onSaved(({ renamed }) =>
  renaming.replaceChildren(
    ...(renamed && !section.hidden && !byId("large").open ? [renameOffer(renamed, renaming)] : []),
  ),
);

const ticked = () => cards.filter((card) => ticks.has(card.id));
const isOpen = (card, at) => !card.fixed && card.values[at] !== null;
const writtenOf = (card, at) => card.written[at] ?? card.values[at];

function draw() {
  const table = part("table");
  // What it shows is out of date once it has been out of sight.
  if (section.hidden) grid.inert = true;
  if (table) {
    const left = new Set(matching(deck.cards, byId("search").value).map((card) => card.id));
    [columns, cards, grid.inert] = [
      table.columns,
      table.rows.filter((row) => left.has(row.id) || !deck.byId.has(row.id)),
      false,
    ];
  }
  if (grid.inert) return;
  show(head, columns, () => [
    el("th", tickAll),
    el("th", { scope: "col" }, "Kind"),
    columns.map(({ name, control }) => el(`th.${control}`, { scope: "col" }, labelOf(name))),
  ]);
  showRows(
    body,
    cards.slice(0, shown).map((card) => [card.id, { card, columns }]),
    newRow,
  );
  more.hidden = cards.length <= shown;
  setText(more, `${number(cards.length - shown)} more`);
  const count = ticked().length;
  Object.assign(tickAll, {
    checked: count > 0 && count === cards.length,
    indeterminate: count > 0 && count < cards.length,
  });
  Object.assign(deleteRows, { hidden: !count, textContent: `Delete ${counted(count, "card")}` });
  show(moving, [count > 0, deck.kinds], () => count > 0 && kindChoice("", ticked));
  setText(
    advice,
    count > 1
      ? `What you type in one goes to all ${number(count)}.`
      : "Paste rows from a spreadsheet into any cell. Tick rows to change them together.",
  );
}

function tick(some, isOn) {
  for (const { id } of some) ticks[isOn ? "add" : "delete"](id);
  draw();
}

function newRow(id) {
  const box = el("input", { type: "checkbox", onchange: () => tick([{ id }], box.checked) });
  const kind = el("button.link-like", { onclick: () => deck.byId.has(id) && openCard(id) });
  const element = el("tr");
  const fixed = { "\ntick": el("td", box), "\nkind": el("td", kind) };
  const make = (name) => (Object.hasOwn(fixed, name) ? { element: fixed[name], show() {} } : newCell());
  return {
    element,
    show({ card, columns: own }) {
      Object.assign(box, { ariaLabel: `Tick ${card.title}`, checked: ticks.has(id) });
      Object.assign(kind, { title: `Open ${card.title}`, ariaLabel: `Open ${card.title}` });
      setText(kind, card.kind);
      showRows(
        element,
        [...Object.entries(fixed), ...own.map((column, at) => [column.name, { card, column, at }])],
        make,
      );
    },
  };
}

/** Like a formula in a spreadsheet, a `$name` shows while its cell has the focus. */
function newCell() {
  const box = el("textarea", { rows: 1, dir: "auto" });
  let control;
  const cell = {
    element: el("td", box),
    show({ card, column, at }) {
      const [draft, hasFocus] = [
        draftAt({ do: "set", cards: [card.id], field: column.name }),
        box === document.activeElement,
      ];
      control = hasFocus ? (control ?? column.control) : column.control;
      showText(box, draft ? draft.value : hasFocus ? writtenOf(card, at) : card.values[at], control);
      const isInherited = card.inherited.includes(at) && card.values[at] !== "";
      const why = `${capital((card.fixed || "this value has lists inside it").replaceAll("`", ""))} (${card.place})`;
      const title = isOpen(card, at) ? (isInherited ? `From the kind ${card.kind}` : "") : why;
      const now = {
        title,
        readOnly: !isOpen(card, at),
        ariaLabel: `${labelOf(column.name)} of ${card.title}`,
        className: `${isInherited ? "inherited" : ""} ${draft?.problems ? "faulty" : ""}`,
      };
      for (const [name, value] of Object.entries(now)) if (box[name] !== value) box[name] = value;
    },
  };
  box.addEventListener("focus", () => {
    const isSelected = box.value && box.selectionEnd - box.selectionStart === box.value.length;
    cell.show(cell.data);
    if (isSelected) box.select();
  });
  box.addEventListener("blur", () => setTimeout(() => cell.show(cell.data)));
  box.addEventListener("input", () => typed(cell.data, fromText(box.value, control)));
  box.addEventListener("paste", (event) => box.readOnly || pasted(event, cell.data));
  box.addEventListener("keydown", moveOn);
  return cell;
}

function typed({ card, column, at }, value) {
  const index = columns.findIndex(({ name }) => name === column.name);
  const others =
    ticks.has(card.id) && index >= 0 ? ticked().filter((it) => it.id !== card.id && isOpen(it, index)) : [];
  const address = {
    do: "set",
    cards: [card.id, ...others.map(({ id }) => id)],
    field: column.name,
    hasNames: at in card.written,
  };
  const label = `${labelOf(column.name)} of ${others.length ? counted(others.length + 1, "card") : card.title}`;
  type(address, value, label, [writtenOf(card, at), ...others.map((it) => writtenOf(it, index))]);
}

function pasted(event, { card, column }) {
  const { target: box, clipboardData } = event;
  const text = clipboardData.getData("text/plain");
  const rows = pastedRows(text);
  const [row, start] = [
    cards.findIndex(({ id }) => id === card.id),
    columns.findIndex(({ name }) => name === column.name),
  ];
  const form = row < 0 || start < 0 ? "text" : pastedForm(clipboardData, rows, column.control);
  event.preventDefault();
  const { selectionStart, selectionEnd } = box;
  const asText = () =>
    put(
      box,
      rows.length === 1 && rows[0].length === 1 ? rows[0][0] : text.replace(/\r\n?/g, "\n").trimEnd(),
      selectionStart,
      selectionEnd,
    );
  if (form === "text") return asText();
  const change = pasting(rows, columns, start, cards.slice(row));
  if (!change)
    return toast([el("span", "Those rows have more cells than there are columns. Copy them with their header row.")]);
  const changed = new Set(change.values.map((it) => it.card)).size;
  const told = [
    changed && `Pasted into ${counted(changed, "card")}.`,
    change.rows.length && `Added ${counted(change.rows.length, "card")}.`,
  ];
  const asked = change.rows.length
    ? { ...adding(change.rows), values: change.values }
    : { do: "set", values: change.values };
  const asCells = () => (changed || change.rows.length) && actAndTell(asked, told.filter(Boolean).join(" "));
  if (form === "cells") return asCells();
  const choice = (label, action) => el("button", { onclick: () => [dialog.close(), action()] }, label);
  const dialog = openDialog(
    "question",
    `Paste ${counted(rows.length, "line")}`,
    el("div.choosing", choice("All into this cell", asText), choice("One to each card", asCells)),
  );
  return undefined;
}

async function add() {
  const [added] = (await act(adding([{ title: "New card" }])))?.added ?? [];
  const at = cards.findIndex(({ id }) => id === added);
  if (at < 0) return;
  shown = Math.max(shown, at + 1);
  draw();
  body.rows[at].querySelector("textarea").select();
}

function moveOn(event) {
  const { target, key } = event;
  const steps = target.value.includes("\n") ? { Enter: 1 } : { Enter: 1, ArrowDown: 1, ArrowUp: -1 };
  const by = steps[key];
  if (!by || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  const next = body.rows[target.closest("tr").sectionRowIndex + by]?.cells[target.parentElement.cellIndex]?.firstChild;
  next?.focus();
  next?.select();
}
