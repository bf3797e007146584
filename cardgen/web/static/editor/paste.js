// Rows that were copied from a spreadsheet.

import { fromText } from "./values.js";

/** Spreadsheets part cells with tabs, and put quotes round a cell that has a line break. */
export function pastedRows(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").matchAll(/(?:"((?:[^"]|"")*)"(?=[\t\n]|$)|([^\t\n]*))(\t|\n|$)/g)) {
    rows.at(-1).push(plain ?? (/["\n\t]/.test(quoted) ? quoted.replaceAll('""', '"') : `"${quoted}"`));
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows.filter((row) => row.some(Boolean));
}

const ALIASES = { copies: "count", qty: "count", quantity: "count", name: "title" };

/**
 * The change for pasting at a cell: the `cards` from there down are overwritten, and further rows become cards.
 * With a header row, all become cards, and the header says which field each cell is.
 */
export function pasting(rows, columns, start, cards) {
  const known = new Map(columns.map((column) => [column.name, column]));
  const named = rows[0].map((cell) => cell.trim().toLowerCase().replace(/\s+/g, "_")).map((name) => (known.has(name) ? name : (ALIASES[name] ?? name)));
  const hasHeader = rows.length > 1 && named.filter((name) => known.has(name)).length >= named.length / 2;
  const targets = hasHeader ? named.map((name) => known.get(name) ?? { name }) : columns.slice(start);
  const [body, old] = hasHeader ? [rows.slice(1), []] : [rows, cards];
  if (body.some((row) => row.some((cell, at) => cell && !targets[at]?.name))) return null;
  const cells = (row) => row.flatMap((cell, at) => (targets[at]?.name ? [[targets[at], fromText(cell, targets[at].control)]] : []));
  const values = body.slice(0, old.length).flatMap((row, at) =>
    cells(row).map(([column, value]) => ({ card: old[at].id, field: column.name, value, was: old[at].values[columns.indexOf(column)] })),
  );
  const added = body.slice(old.length).map((row) => Object.fromEntries(cells(row).map(([{ name }, value]) => [name, value])));
  return added.length ? { do: "add", values, rows: added } : { do: "set", values };
}
