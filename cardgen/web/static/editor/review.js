// For a table without a deck file: each column with a menu for its role, over the cards, which redraw.

import { byId, el, once } from "../dom.js";
import { act, onStore, part, store, want } from "./store.js";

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
/** Several columns can have one of these roles, and then they have an order. */
const ORDERED = ["text", "stat", "back"];

const body = el("tbody");
const panel = el(
  "section.review",
  { id: "review", "aria-labelledby": "review-title", hidden: "" },
  el(
    "div.top",
    el("div", el("h2", { id: "review-title" }, "Is each column in its place?"), el("p.quiet", "The cards follow as you choose. Your table is not changed. A deck file keeps your choices.")),
    el("button.primary", { onclick: once(() => act({ do: "make-deck-file" })) }, "Make a deck file"),
  ),
  el("table", el("thead", el("tr", ["Column", "Holds", "On the card", "Order"].map((name) => el("th", { scope: "col" }, name)))), body),
);
byId("view-cards").prepend(panel);

const give = (columns, role) => act({ do: "roles", roles: columns.map(({ name }) => [name, role]) });

function row(column, columns) {
  const { name, role, remark, samples } = column;
  const alike = ORDERED.includes(role) ? columns.filter((it) => it.role === role) : [];
  const move = (by, sign, where) => {
    const to = alike.indexOf(column) + by;
    const onclick = () => give(alike.filter((it) => it !== column).toSpliced(to, 0, column), role);
    return Object.assign(el("button", { onclick, "aria-label": `Move ${name} ${where}` }, sign), { disabled: !alike[to] });
  };
  // A column that is given the text joins those that have it, in the table's order.
  const joined = (wanted) => columns.filter((it) => it === column || (it.role === wanted && wanted === "text"));
  const options = Object.entries({ [role]: ROLES[role] ?? role, ...ROLES }).sort(([a], [b]) => Object.keys(ROLES).indexOf(a) - Object.keys(ROLES).indexOf(b));
  const menu = el(
    "select",
    { "aria-label": `Role of ${name}`, onchange: () => give(joined(menu.value), menu.value) },
    options.map(([value, label]) => el("option", { value }, label)),
  );
  menu.value = role;
  return el(
    role === "off" ? "tr.off" : "tr",
    el("th", { scope: "row", dir: "auto" }, name),
    el("td.samples", samples.map((text) => el("span", { dir: "auto" }, text))),
    el("td", menu, remark && el("small.quiet", remark)),
    el("td", alike.length > 1 && el("span.segments", move(-1, "↑", "up"), move(1, "↓", "down"))),
  );
}

let drawn;
want("columns", () => (store.state.hasDeckFile ? undefined : ""));
onStore(() => {
  const columns = part("columns") ?? [];
  panel.hidden = !columns.length || store.state.hasDeckFile;
  if (drawn === (drawn = JSON.stringify(columns))) return;
  const focused = body.contains(document.activeElement) && document.activeElement.ariaLabel;
  body.replaceChildren(...columns.map((column) => row(column, columns)));
  [...body.querySelectorAll("select, button")].find((it) => it.ariaLabel === focused)?.focus();
});
