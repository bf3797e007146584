// A table: each column with a menu for its role, and the rows that are in doubt.

import { el } from "../../dom.js";
import { mark } from "../../problems.js";
import { act } from "../store.js";
import { menu } from "./controls.js";

const ROLES = {
  title: "Title",
  text: "Text",
  flavor: "Flavour text",
  art: "Picture",
  type: "Type",
  cost: "Cost",
  color: "Colour",
  count: "Number of copies",
  stat: "With its label",
  back: "On the back",
  off: "Left off",
};
/** A column can have these by its header, but cannot be given them. */
const OTHERS = { "as named": "If the template asks", power: "Power", id: "Id", kind: "Kind", template: "Template" };
/** Several columns can have one of these roles, and then they have an order. */
const ORDERED = ["text", "stat", "back"];

const samples = (texts) =>
  el(
    "td.samples",
    texts.map((text) => el("span", { dir: "auto" }, text)),
  );
const table = (name, heads, rows) =>
  el(
    `table.${name}`,
    el(
      "thead",
      el(
        "tr",
        heads.map((it) => el("th", { scope: "col" }, it)),
      ),
    ),
    el("tbody", rows),
  );

export function tablePanel({ kind, name, columns, rows }) {
  const give = (some, role) => act({ do: "roles", kind, roles: some.map((it) => [it.name, role]) });
  const doubtful = ({ line, cells, isCard }) =>
    el(
      isCard ? "tr" : "tr.off",
      el("th", { scope: "row" }, mark("warning"), `${line}`),
      samples(cells),
      el("td", isCard ? "A card" : "Left out"),
    );
  return el(
    "div.panel",
    el("h3", { dir: "auto" }, name),
    table(
      "roles",
      ["Column", "Holds", "On the card"],
      columns.map((it) => columnRow(it, columns, give)),
    ),
    rows.length > 0 && table("doubts", ["Row in doubt", "Holds", "It is"], rows.map(doubtful)),
  );
}

function columnRow(column, columns, give) {
  const { name, role } = column;
  const alike = ORDERED.includes(role) ? columns.filter((it) => it.role === role) : [];
  const move = (by, sign, where) => {
    const to = alike.indexOf(column) + by;
    const onclick = () => give(alike.filter((it) => it !== column).toSpliced(to, 0, column), role);
    return Object.assign(el("button", { onclick, "aria-label": `Move ${name} ${where}` }, sign), {
      disabled: !alike[to],
    });
  };
  const texts = columns.filter((it) => it === column || it.role === "text");
  const canJoin = role !== "text" && texts.length > 1;
  const { title, text, ...rest } = ROLES;
  const options = {
    title,
    text,
    ...(canJoin && { more: "More text" }),
    ...rest,
    ...(OTHERS[role] && { [role]: OTHERS[role] }),
  };
  const chosen = (value) => (value === "more" ? give(texts, "text") : give([column], value));
  return el(
    role === "off" ? "tr.off" : "tr",
    el("th", { scope: "row", dir: "auto" }, name),
    samples(column.samples),
    el(
      "td",
      el(
        "span.group",
        menu(`Role of ${name}`, options, role, chosen),
        alike.length > 1 && el("span.segments", move(-1, "↑", "up"), move(1, "↓", "down")),
      ),
    ),
  );
}
