// The rules: a list, and a dialog that makes one from plain choices.

import { capital, el, explained, once, show } from "../../dom.js";
import { deck } from "../../main.js";
import { mark } from "../../problems.js";
import { openDialog } from "../dialogs.js";
import { act, actAndTell } from "../store.js";
import { about } from "./settings.js";

const BOUNDS = { exactly: "exactly", at_least: "at least", at_most: "at most" };
const many = (n, noun) => `${n} ${noun}${`${n}` === "1" ? "" : "s"}`;

/** Each plain rule: what it is called, what it asks for, and its body and sentence for those answers. */
const PLAIN = {
  count: {
    name: "How many there are",
    asks: ["bound", "n"],
    body: ({ bound, n }) => ({ [bound]: n }),
    read: (body) => Object.entries(body).map(([bound, n]) => ({ bound, n }))[0],
    sentence: ({ bound, n }, noun) => `There ${n === "1" ? "is" : "are"} ${BOUNDS[bound]} ${many(n, noun)}`,
  },
  unique: {
    name: "No two have the same title",
    asks: [],
    body: () => ({ unique: "title" }),
    read: () => ({}),
    sentence: (_, noun) => `Every ${noun} has its own title`,
  },
  deal: {
    name: "There are enough to deal",
    asks: ["players", "hand"],
    body: ({ hand, players }) => ({ deal: { hand, players } }),
    read: ({ deal }) => deal,
    sentence: ({ hand, players }, noun) => `${many(players, "player")} can be dealt ${many(hand, noun)} each`,
  },
  chance: {
    name: "A first hand is likely to hold one",
    asks: ["hand", "percent"],
    body: ({ hand, percent }, cards) => ({ chance: { of: cards, hand, at_least: `${percent}%` } }),
    read: ({ chance }) => chance && { hand: chance.hand, percent: parseFloat(chance.at_least), cards: chance.of },
    sentence: ({ hand, percent }, noun) => `At least ${percent}% of the hands of ${hand} hold one ${noun}`,
  },
  sum: {
    name: "A hand is likely to add up to enough",
    asks: ["field", "bound", "n", "hand", "percent"],
    body: ({ field, bound, n, hand, percent }) => ({
      chance: { total: { [field]: { [bound]: n } }, hand, at_least: `${percent}%` },
    }),
    read: ({ chance }) =>
      chance && { hand: chance.hand, percent: parseFloat(chance.at_least), ...PLAIN.total.read(chance) },
    sentence: ({ field, bound, n, hand, percent }, noun) =>
      `At least ${percent}% of the hands of ${many(hand, noun)} have ${BOUNDS[bound]} ${n || "…"} ${field}`,
  },
  formula: {
    name: "Each card keeps to a formula",
    asks: ["formula"],
    body: ({ formula }) => ({ formula }),
    read: ({ formula }) => ({ formula }),
    sentence: ({ formula }, noun) => `For every ${noun}, ${formula}`,
  },
  ...Object.fromEntries(
    ["total", "average"].map((key) => [
      key,
      {
        name: `The ${key} of a number`,
        asks: ["field", "bound", "n"],
        body: ({ field, bound, n }) => ({ [key]: { [field]: bound === "exactly" ? n : { [bound]: n } } }),
        read: (body) =>
          Object.entries(body[key] ?? {}).map(([field, it]) => ({
            field,
            ...(typeof it === "object" ? PLAIN.count.read(it) : { bound: "exactly", n: it }),
          }))[0],
        sentence: ({ field, bound, n }, noun) => `The ${key} ${field} of the ${noun}s is ${BOUNDS[bound]} ${n}`,
      },
    ]),
  ),
};

function bodyOf(what, { cards, ...answers }) {
  return { ...(cards && what !== "chance" && { cards }), ...PLAIN[what].body(answers, cards) };
}

/** The plain choices that give just this body, if any do. */
function choicesFor(body, selections) {
  const text = (value) =>
    JSON.stringify(value, (_, it) =>
      typeof it === "number"
        ? `${it}`
        : it?.constructor === Object
          ? Object.fromEntries(Object.entries(it).sort())
          : it,
    );
  const { cards = "", ...rest } = body ?? {};
  for (const [what, { read, asks }] of Object.entries(PLAIN)) {
    const answers = { cards, ...read(rest) };
    const isPlain = asks.every((name) =>
      name === "bound" ? answers.bound in BOUNDS : ["string", "number"].includes(typeof answers[name]),
    );
    if (isPlain && selections.has(JSON.stringify(answers.cards)) && text(bodyOf(what, answers)) === text(body))
      return { what, ...answers };
  }
  return null;
}

export function rulesPart() {
  const list = el("ul.rules");
  let game;
  const row = (rule) => {
    const kind = rule.passed ? "passed" : "failed";
    const remove = () => actAndTell({ do: "remove-rule", rule: rule.sentence }, `Removed the rule “${rule.sentence}”`);
    const button = (label, action) =>
      el("button", { onclick: once(action), "aria-label": `${label} the rule ${rule.sentence}` }, label);
    const buttons = el(
      "span.group",
      button("Change", () => ruleDialog(game, rule)),
      button("Remove", remove),
    );
    return el(
      `li.${kind}`,
      mark(kind),
      el("div", el("p", { dir: "auto" }, rule.sentence), el("p.quiet", rule.found)),
      buttons,
    );
  };
  return {
    element: [
      about("A rule says what must be true of your deck. It is checked at every change, and before you print."),
      list,
      el("button", { onclick: () => ruleDialog(game) }, "Add a rule"),
    ],
    show(now) {
      game = now;
      show(list, game.rules, () => game.rules.map(row));
    },
  };
}

function ruleDialog(game, rule) {
  const titles = [...new Set(deck.cards.flatMap((card) => card.fields.find(([name]) => name === "title")?.[1] ?? []))];
  const options = [
    ["", "The whole deck", "card"],
    ...(game.kinds.length > 1 ? game.kinds : []).map(({ name }) => [name, `The kind ${name}`, `${name} card`]),
    ...game.piles.map(({ name }) => [{ pile: name }, `The pile ${name}`, `${name} card`]),
    ...titles.slice(0, 500).map((title) => [{ title }, `The card ${title}`, `${title} card`]),
  ];
  const selections = new Map(options.map(([cards, label, noun]) => [JSON.stringify(cards), { cards, label, noun }]));
  const plain = rule ? choicesFor(rule.body, selections) : { what: "count", cards: "" };
  const select = (pairs, value) =>
    Object.assign(
      el(
        "select",
        pairs.map(([it, label]) => el("option", { value: it }, label)),
      ),
      value !== undefined && { value },
    );
  const amount = (value) => el("input", { required: "", inputmode: "decimal", value });
  const inputs = {
    what: [
      "What to check",
      select(
        Object.entries(PLAIN)
          .filter(([, it]) => game.numbers.length || !it.asks.includes("field"))
          .map(([what, { name }]) => [what, name]),
        plain?.what,
      ),
    ],
    cards: [
      "Which cards",
      select(
        [...selections].map(([value, { label }]) => [value, label]),
        JSON.stringify(plain?.cards ?? ""),
      ),
    ],
    field: [
      "Which number",
      select(
        [...new Set([...game.numbers, plain?.field ?? []].flat())].map((name) => [name, name]),
        plain?.field,
      ),
    ],
    bound: ["It must be", select(Object.entries(BOUNDS), plain?.bound)],
    n: ["Number", amount(plain?.n ?? "")],
    formula: [
      "Formula",
      el("input", {
        required: "",
        spellcheck: "false",
        value: plain?.formula ?? "",
        placeholder: `${game.numbers[1] ?? "power"} <= ${game.numbers[0] ?? "cost"} + 1`,
      }),
    ],
    players: ["Players", amount(plain?.players ?? 4)],
    hand: ["Cards in a hand", amount(plain?.hand ?? 5)],
    percent: ["Chance, in percent", amount(plain?.percent ?? 80)],
  };
  const labels = Object.fromEntries(
    Object.entries(inputs).map(([name, [label, input]]) => [name, el(`label.asks-${name}`, el("span", label), input)]),
  );
  const sentence = el("input", { required: "", dir: "auto", value: rule?.sentence ?? "" });
  const written = el("textarea", { rows: 3, spellcheck: "false" }, rule?.text);
  const refusal = el("p.refused", { role: "alert" });
  const answers = () => ({
    ...Object.fromEntries(Object.entries(inputs).map(([name, [, input]]) => [name, input.value.trim()])),
    ...selections.get(inputs.cards[1].value),
  });
  const suggestion = () => capital(PLAIN[answers().what].sentence(answers(), answers().noun));
  let suggested = rule && plain ? suggestion() : "";
  let lastNumber = inputs.n[1].value;

  /** The sentence follows the choices until it is the user's own. Then only its number does. */
  function update({ target } = {}) {
    const { what, cards } = answers();
    for (const [name, label] of Object.entries(labels))
      inputs[name][1].disabled = label.hidden = !["what", "cards", ...PLAIN[what].asks].includes(name);
    const chosen = deck.cards.filter((card) => !cards || card.kind === cards || card.title === cards.title);
    if (target === inputs.what[1] && what !== "count") [inputs.bound[1].value, inputs.n[1].value] = ["at_least", ""];
    if (!rule && what === "count" && [undefined, inputs.cards[1], inputs.what[1]].includes(target))
      inputs.n[1].value =
        game.piles.find((it) => it.name === cards.pile)?.size ?? chosen.reduce((sum, card) => sum + card.count, 0);
    const [words, { n }] = [sentence.value.split(" "), answers()];
    if (sentence.value === suggested) sentence.value = suggestion();
    else if (n && words.filter((word) => word === lastNumber).length === 1)
      sentence.value = words.map((word) => (word === lastNumber ? n : word)).join(" ");
    [suggested, lastNumber] = [suggestion(), n || lastNumber];
  }

  async function save(event) {
    event.preventDefault();
    const body = plain ? bodyOf(answers().what, answers()) : written.value;
    const refuse = ([first]) => refusal.replaceChildren(...explained(first));
    if (await act({ do: "save-rule", rule: rule?.sentence ?? "", sentence: sentence.value, body }, refuse))
      dialog.close();
  }

  const choices = plain
    ? el("div.rule-choices", { oninput: update }, Object.values(labels))
    : el("label", el("span", "This rule says more than the plain choices can, so here it is as written"), written);
  const form = el(
    "form.stacked",
    { onsubmit: save },
    choices,
    el("label", el("span", "In your own words"), sentence),
    refusal,
    el("button.primary", rule ? "Save" : "Add"),
  );
  const dialog = openDialog("rule", rule ? "Change the rule" : "Add a rule", form);
  if (plain) update();
}
