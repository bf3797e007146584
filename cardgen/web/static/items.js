// The deck as the galleries' items: its cards, their backs, and the pages of its PDF.

import { capital, counted, number } from "./dom.js";

const SEVERITIES = ["error", "warning", "note"];

/** Sorts the problems, the gravest first, and gives each card its own. */
export function prepare(deck) {
  deck.problems.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  deck.errors = deck.problems.filter((problem) => problem.severity === "error");
  deck.kept = deck.stale || deck.cards.some((card) => card.front.kept || card.back?.kept);
  deck.byId = new Map(deck.cards.map((card) => [card.id, Object.assign(card, { problems: [] })]));
  for (const problem of deck.problems) for (const id of problem.cards) deck.byId.get(id)?.problems.push(problem);
  return deck;
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A card must hold every word. `cost:3` wants a field with that whole word in it. */
export function matching(cards, search) {
  const tests = folded(search).split(/\s+/).filter(Boolean).map(test);
  return tests.length ? cards.filter((card) => tests.every((passes) => passes(card))) : cards;
}

function test(word) {
  const [, field, value] = /^([^:]+):(.*)$/.exec(word) ?? [];
  const words = (text) => [folded(text), ...folded(text).split(/[\s,.;:!?()*{}]+/)];
  return (card) => {
    card.text ??= folded([card.fileId, card.kind, ...card.fields.map(([, text]) => text)].join("\n"));
    const fields = field ? [...card.fields, ["kind", card.kind], ["count", `${card.count}`]] : [];
    const named = fields.find(([name]) => folded(name) === field);
    return named ? !value || words(named[1]).includes(value) : card.text.includes(word);
  };
}

export function cardItem(card, deck, withBack) {
  const { id, title, count, format, problems } = card;
  const sides = [{ ...card.front, label: `Front of ${title}` }];
  if (card.back) sides.push({ ...card.back, label: `Back of ${title}` });
  return {
    id,
    title,
    count,
    format,
    problems,
    sides,
    faces: withBack ? sides : sides.slice(0, 1),
    note: [deck.kinds.length > 1 && card.kind, !count && "not printed"].filter(Boolean).join(", "),
    fields: card.fields,
    facts: () => [
      ["Copies", number(count)],
      ["Kind", card.kind],
      ["Size", deck.formats[format].name],
      ["Template", card.template],
      ["Back", card.back?.name ?? "none"],
      ["Id", card.fileId],
      ["Defined at", card.place],
    ],
  };
}

/** Each back once, with the number of copies that have it. */
export function backItems(cards, deck) {
  const groups = new Map();
  for (const card of cards.filter(({ back }) => back)) {
    const key = card.back.key ?? card.back.name;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(card);
  }
  return [...groups.values()].map((group) => {
    const [{ id, title, back, format }] = group;
    const kinds = [...new Set(group.map((card) => card.kind))];
    const count = group.reduce((sum, card) => sum + card.count, 0);
    const sides = [{ ...back, label: `The back ${back.name}` }];
    const whose = group.length === 1 ? title : kinds.length > 2 ? counted(kinds.length, "kind") : kinds.join(", ");
    return {
      id,
      count,
      format,
      sides,
      faces: sides,
      problems: [],
      title: back.name,
      note: groups.size > 1 && whose,
      facts: () => [
        ["Copies", number(count)],
        ["Size", deck.formats[format].name],
      ],
      cards: group.map((card) => card.id),
    };
  });
}

export function pageItems(deck) {
  const twoSided = deck.pages.some((page) => page.side === "back");
  return deck.pages.map(({ key, sheet, side, cards, contents, format }, at) => {
    const title = `Sheet ${number(sheet)}${twoSided ? `, ${side}` : ""}`;
    const sides = [{ key, label: title }];
    return {
      title,
      sides,
      cards: [...new Set(cards)],
      id: `${at}`,
      format,
      faces: sides,
      problems: [],
      note: `page ${number(at + 1)}, ${contents}`,
      facts: () => [
        ["Page", number(at + 1)],
        ["Side", capital(side)],
        ["Holds", contents],
      ],
    };
  });
}

/** The cards that look different from before, or are new. */
export function changedCards(deck, before) {
  const look = (card) => card && `${card.front.key} ${card.back?.key}`;
  return deck.cards.filter((card) => look(card) !== look(before.byId.get(card.id)));
}
