// Ticking the cards to print.

import { capital, el, number, some } from "../../dom.js";
import { matching } from "../../items.js";
import { deck } from "../../main.js";

/** A list to tick cards in. `picked` is a set of ids, which it keeps true. `fill` lists the cards anew. */
export function cardPicker(picked, onChange) {
  const list = el("div.picks");
  const search = el("input", {
    type: "search",
    placeholder: "Search cards",
    "aria-label": "Search the cards to print",
    oninput: fill,
  });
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
    const box = Object.assign(el("input", { type: "checkbox", onchange }), {
      checked: cards.every((card) => picked.has(card.id)),
    });
    boxes.set(box, cards);
    return el(`label.${name}`, box, ...label);
  }
  function fill() {
    boxes.clear();
    const rows = [...byKind(matching(printable(), search.value))].flatMap(([kind, cards]) => [
      ...(cards.length > 1
        ? [tick("kind", cards, el("span", deck.kinds.length > 1 ? capital(kind) : "All of these"))]
        : []),
      ...some(cards, 60, (card) =>
        tick(
          cards.length > 1 ? "member" : "alone",
          [card],
          el("span", card.title),
          el("span.quiet", `×${number(card.count)}`),
        ),
      ),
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
    const ids = cards.filter((card) => picked.has(card.id)).map((card) => card.fileId);
    return ids.length === cards.length && !kind.includes(",") ? [kind] : ids;
  });
}

const printable = () => deck.cards.filter((card) => card.count);

function byKind(cards) {
  const kinds = new Map(deck.kinds.map((kind) => [kind, []]));
  for (const card of cards) kinds.get(card.kind).push(card);
  return new Map([...kinds].filter(([, own]) => own.length));
}
