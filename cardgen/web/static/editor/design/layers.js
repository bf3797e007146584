// The list of a template's parts, in the order of its file. Later ones lie on top.

import { el, show } from "../../dom.js";
import { mark } from "../../problems.js";
import { moving, onCommonKey, putIn, reorder, takeOut } from "./commands.js";
import { follow } from "./dragging.js";
import { nameOf, signOf } from "./names.js";
import { showHover } from "./stage.js";
import { change, design, fitsInLayout, isLayout, lineage, root, select, selected } from "./state.js";

const tree = el("div.layers", { role: "tree", tabindex: 0, "aria-label": "Layers" });
export const layers = el("div", el("h3", { title: "Later ones lie on top" }, "Layers"), tree);
let [listed, shownKey] = [[], null];

/** A shape of one path is one layer. */
const isListed = ({ holder }) => !(holder?.name === "svg" && !holder.isRoot && holder.children.length === 1);
const partOf = (element) => listed[element?.closest("[role=treeitem]")?.dataset.at];

export function showLayers() {
  // Macros and definitions come last.
  const isAside = (part) => !part.isOnCard || lineage(part).some((it) => it.name === "defs");
  listed = design.parts.filter(isListed).sort((one, other) => isAside(one) - isAside(other));
  const rows = listed.map((part) => ({
    name: nameOf(part),
    level: lineage(part).length,
    isEmpty: Boolean(design.face) && !part.boxes.length && fitsInLayout(part),
    notes: [(part.if || part.branch !== (part.holder?.branch ?? 0)) && "if", part.for && "repeats"].filter(Boolean),
    severity: design.problems.find((it) => it.line === part.line)?.severity,
  }));
  const row = ({ name, level, isEmpty, notes, severity }, at) => {
    const attributes = {
      id: `layer-${at}`,
      role: "treeitem",
      "aria-level": level,
      "--level": level - 1,
      "data-at": at,
      title: isEmpty ? "Not on this card" : "",
    };
    return el(
      `div.${isEmpty ? "is-empty" : ""}`,
      attributes,
      signOf(listed[at]),
      el("span.name", { dir: "auto" }, name),
      notes.map((it) => el("i", it)),
      severity && mark(severity),
    );
  };
  show(tree, [rows, listed.map((it) => it.name)], () => rows.map(row));
  const now = tree.children[listed.indexOf(selected() ?? root())];
  for (const it of tree.children) it.ariaSelected = it === now;
  tree.setAttribute("aria-activedescendant", now?.id ?? "");
  if (shownKey !== selected()?.key && selected()) now?.scrollIntoView({ block: "nearest" });
  shownKey = selected()?.key;
}

/** The middle of a row's or a column's line means inside it. */
function landingAt({ clientX, clientY }, part) {
  const element = document.elementFromPoint(clientX, clientY)?.closest("[role=treeitem]");
  const other = partOf(element);
  if (!other || lineage(other).includes(part)) return null;
  const { top, height } = element.getBoundingClientRect();
  const share = (clientY - top) / height;
  if (other.isRoot || (isLayout(other) && share > 0.3 && (share < 0.7 || other.children.length))) {
    return { element, where: "inside", into: other, before: share < 0.7 ? undefined : other.children[0] };
  }
  const after = other.holder?.children[other.holder.children.indexOf(other) + 1];
  return (
    other.holder && {
      element,
      where: share < 0.5 ? "before" : "after",
      into: other.holder,
      before: share < 0.5 ? other : after,
    }
  );
}

tree.addEventListener("pointerdown", (event) => {
  const part = partOf(event.target);
  const unmark = () => tree.querySelector("[data-drop]")?.removeAttribute("data-drop");
  if (!part || event.button) return;
  select(part);
  const onMove = (moved) => {
    const landing = landingAt(moved, part);
    unmark();
    landing?.element.setAttribute("data-drop", landing.where);
    return landing;
  };
  const onEnd = (landing) => {
    unmark();
    if (landing) change(moving(part, landing.into, landing.before));
  };
  follow(event, onMove, onEnd, unmark);
});
tree.addEventListener("pointerover", ({ target }) => showHover(partOf(target)));
tree.addEventListener("pointerleave", () => showHover(null));
tree.addEventListener("keydown", (event) => {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const sideways = event.altKey && { ArrowLeft: takeOut, ArrowRight: putIn }[event.key];
  if (sideways) sideways();
  else if (by && event.altKey) reorder(by);
  else if (by) select(listed[listed.indexOf(selected() ?? root()) + by] ?? selected());
  else if (!onCommonKey(event)) return;
  event.preventDefault();
});
