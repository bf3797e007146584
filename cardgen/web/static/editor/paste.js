// What is pasted into the Table.

import { fieldName, fromText } from "./values.js";

const ALIASES = { copies: "count", qty: "count", quantity: "count", name: "title" };

/** Spreadsheets part cells with tabs, and put quotes round a cell that has a line break. */
export function pastedRows(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text
    .replace(/\r\n?/g, "\n")
    .replace(/\n$/, "")
    .matchAll(/(?:"((?:[^"]|"")*)"(?=[\t\n]|$)|([^\t\n]*))(\t|\n|$)/g)) {
    rows.at(-1).push(plain ?? (/["\n\t]/.test(quoted) ? quoted.replaceAll('""', '"') : `"${quoted}"`));
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

/** Whether it is `cells` or `text`. Whole lines, in a column that takes several, may be `either`. */
export function pastedForm(clipboard, rows, control) {
  if (rows.length === 1 && rows[0].length === 1) return "text";
  const [html, hasLines] = [clipboard.getData("text/html"), ["text", "list", "pairs"].includes(control)];
  if (/<table\b/i.test(html) || rows.some((row) => row.length > 1) || !hasLines) return "cells";
  return !html && clipboard.getData("text/plain").endsWith("\n") ? "either" : "text";
}

/**
 * The `values` for the `cards` from the cell down, and the further `rows`, which become cards. With a header row,
 * all become cards, and the header says which field each cell is. Gives nothing if there are too many cells.
 */
export function pasting(rows, columns, start, cards) {
  const known = new Map(columns.map((column) => [column.name, column]));
  const named = rows[0]
    .map((cell) => fieldName(cell.trim()))
    .map((name) => (known.has(name) ? name : (ALIASES[name] ?? name)));
  const hasHeader =
    rows.length > 1 && new Set(named.filter((name) => known.has(name))).size >= Math.max(2, named.length / 2);
  const targets = hasHeader ? named.map((name) => known.get(name) ?? { name }) : columns.slice(start);
  const [body, old] = hasHeader ? [rows.slice(1), []] : [rows, cards];
  if (body.some((row) => row.some((cell, at) => cell && !targets[at]?.name))) return null;
  const cells = (row) =>
    row.flatMap((cell, at) =>
      targets[at]?.name ? [[targets[at], cell.trim() ? fromText(cell, targets[at].control) : null]] : [],
    );
  const values = body.slice(0, old.length).flatMap((row, at) =>
    cells(row).map(([column, value]) => {
      const [{ id, written, values: now }, index] = [old[at], columns.indexOf(column)];
      return { card: id, field: column.name, value, was: written[index] ?? now[index], hasNames: index in written };
    }),
  );
  const added = body.slice(old.length).filter((row) => row.some((cell) => cell.trim()));
  return { values, rows: added.map((row) => Object.fromEntries(cells(row).map(([{ name }, value]) => [name, value]))) };
}
