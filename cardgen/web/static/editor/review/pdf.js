// A PDF: its pages with their grid, what each page is, and one card turned over.

import { el, setText, svg } from "../../dom.js";
import { showFaces } from "../../faces.js";
import { deck } from "../../main.js";
import { act } from "../store.js";
import { menu, picture, redraw } from "./controls.js";
import { gridEditor } from "./grid.js";

const ROLES = { fronts: "Fronts", backs: "Backs", none: "Neither" };
const FLIPS = { long: "Turned on the long edge", short: "Turned on the short edge" };
/** By kind, the page whose grid is shown large. */
const chosenPages = new Map();
let sampleAt = 0;

export function pdfPanel({ kind, name, pages, flip, hasArea }) {
  const cut = (values) => act({ do: "cuts", kind, page: chosenPages.get(kind), values });
  const give = (roles) => act({ do: "pages", kind, roles: Object.fromEntries(roles) });
  const editor = el("div");
  const editable = pages.filter((it) => it.size && it.role !== "backs");
  const enlarge = (wanted) => {
    const page = editable.find((it) => it.number === wanted) ?? editable.find((it) => it.cells.length) ?? editable[0];
    chosenPages.set(kind, page?.number);
    redraw(editor, page, () => page && gridEditor(page, cut, hasArea));
  };
  enlarge(chosenPages.get(kind));
  const tile = (page) => {
    const { number, role, key, isFixed } = page;
    const onclick = () => {
      enlarge(number);
      editor.scrollIntoView({ block: "nearest" });
    };
    const frame = el(
      "button.frame",
      { "aria-label": `Show page ${number}`, onclick },
      el("span.page", picture(key, 256), cells(page)),
    );
    const select = menu(`Page ${number}`, ROLES, role, (value) => give([[number, value]]));
    return el(
      `li.${role}`,
      Object.assign(frame, { disabled: !editable.includes(page) }),
      el("span.title", `Page ${number}`, page.fronts && el("span.quiet", `, behind ${page.fronts}`)),
      Object.assign(select, { disabled: isFixed }),
    );
  };
  const used = pages.filter((it) => it.role !== "none" && !it.isFixed);
  const all = (label, isBack) =>
    el(
      "button",
      {
        "aria-label": label,
        onclick: () =>
          give(used.map(({ number }, at) => [number, isBack(at, number - used[0].number) ? "backs" : "fronts"])),
      },
      label,
    );
  const pair = samplePair(flip && menu("How its sheets turn over", FLIPS, flip, (value) => cut({ flip: value })));
  const panel = el(
    "div.panel",
    el("h3", { dir: "auto" }, name),
    el("div.beside.wide", editor, pair.element),
    used.length > 1 &&
      !pages.at(-1).isFixed &&
      el(
        "div.group.every-page",
        el("b", "Backs are on"),
        el(
          "span.segments",
          all("No page", () => false),
          all("Every second", (_, further) => further % 2),
          all("The second half", (at) => at >= used.length / 2),
          all("The last", (at) => at === used.length - 1),
        ),
      ),
    el("ul.thumbs", pages.map(tile)),
  );
  return Object.assign(panel, { showCards: pair.show });
}

function cells({ size, cells: boxes }) {
  const cell = ([x, y, width, height, isCard]) => svg(isCard ? "rect" : "rect.unused", { x, y, width, height });
  return size && svg("svg.cells", { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": true }, boxes.map(cell));
}

/** A card's front, and beside it what one sees on turning it over. */
function samplePair(flipMenu) {
  const [faces, title] = [el("div.sample-pair"), el("span.title")];
  const show = () => {
    const card = deck.cards[sampleAt % deck.cards.length];
    element.hidden = !card;
    if (!card) return;
    showFaces(
      faces,
      [{ ...card.front, label: "Its front" }, ...(card.back ? [{ ...card.back, label: "Its back" }] : [])],
      card.format,
    );
    setText(title, card.back ? card.title : `${card.title} has no back`);
  };
  const onclick = () => {
    sampleAt += 1;
    show();
  };
  const element = el(
    "div",
    el("h3", "A card, and turned over"),
    faces,
    el("div.group", title, el("button", { "aria-label": "Another card", onclick }, "Another"), flipMenu),
  );
  return { element, show };
}
