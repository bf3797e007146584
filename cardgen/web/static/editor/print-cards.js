// The two ways to print less than the whole deck: ticking cards, and giving an earlier PDF.

import { capital, el, number, prose, some } from "../dom.js";
import { matching } from "../items.js";
import { deck } from "../main.js";
import { get } from "./api.js";

/** A list to tick cards in. `picked` is a set of ids, which it keeps true. `fill` lists the cards anew. */
export function cardPicker(picked, onChange) {
  const list = el("div.picks");
  const search = el("input", { type: "search", placeholder: "Search cards", "aria-label": "Search the cards to print", oninput: fill });
  const boxes = new Map();

  function reflect() {
    for (const [box, cards] of boxes) {
      const ticked = cards.filter((card) => picked.has(card.id)).length;
      Object.assign(box, { checked: ticked === cards.length, indeterminate: ticked > 0 && ticked < cards.length });
    }
  }
  function tick(name, cards, ...label) {
    const onchange = () => {
      for (const { id } of cards) picked[box.checked ? "add" : "delete"](id);
      reflect();
      onChange();
    };
    const box = Object.assign(el("input", { type: "checkbox", onchange }), { checked: cards.every((card) => picked.has(card.id)) });
    boxes.set(box, cards);
    return el(`label.${name}`, box, ...label);
  }
  function fill() {
    boxes.clear();
    const rows = [...byKind(matching(printable(), search.value))].flatMap(([kind, cards]) => [
      ...(cards.length > 1 ? [tick("kind", cards, el("span", deck.kinds.length > 1 ? capital(kind) : "All of these"))] : []),
      ...some(cards, 60, (card) => tick(cards.length > 1 ? "member" : "alone", [card], el("span", card.title || card.id), el("span.quiet", `×${number(card.count)}`))),
    ]);
    list.replaceChildren(...(rows.length ? rows : [el("p.quiet", "No card matches.")]));
    reflect();
  }
  fill();
  return { fill, parts: [printable().length > 12 && search, list] };
}

/** The picked cards as `--only` takes them. A whole kind is named, so that a patch also pulls its deleted cards. */
export function onlyNames(picked) {
  return [...byKind(printable())].flatMap(([kind, cards]) => {
    const ids = cards.map((card) => card.id).filter((id) => picked.has(id));
    return ids.length === cards.length && !kind.includes(",") ? [kind] : ids;
  });
}

const printable = () => deck.cards.filter((card) => card.count);

function byKind(cards) {
  const kinds = new Map(deck.kinds.map((kind) => [kind, []]));
  for (const card of cards) kinds.get(card.kind).push(card);
  return new Map([...kinds].filter(([, own]) => own.length));
}

/** A button to choose the earlier PDF with, and `take` for one that is dropped. `onRead` gets what it records. */
export function pdfPicker(fileName, largest, onRead) {
  const told = el("p.quiet", { role: "status" }, fileName);
  let latest;
  async function take(file) {
    if (!file) return;
    latest = file;
    told.replaceChildren(`Reading ${file.name}…`);
    const tooLarge = { problems: [{ message: `an earlier PDF may have at most ${number(largest / 2 ** 20)} MB` }] };
    const { answer, problems } = file.size > largest ? tooLarge : await get("print/earlier", {}, file);
    if (file !== latest) return;
    const why = problems && [": ", ...prose(problems[0].message), ". Choose a PDF of cards as cardgen made it."];
    told.replaceChildren(file.name, ...(why ?? []));
    told.classList.toggle("refused", !answer);
    onRead(answer && { ...answer, fileName: file.name });
  }
  const onchange = () => {
    take(input.files[0]);
    input.value = "";
  };
  const input = el("input", { type: "file", accept: ".pdf,application/pdf", hidden: "", onchange });
  return { take, parts: [el("button", { onclick: () => input.click() }, "Choose that PDF…"), input, told] };
}
