// The piles: a list, and a dialog that says which cards each takes.

import { capital, counted, el, explained, once, prose, show } from "../../dom.js";
import { deck } from "../../main.js";
import { mark } from "../../problems.js";
import { openDialog } from "../dialogs.js";
import { act, actAndTell } from "../store.js";
import { about } from "./settings.js";

export function pilesPart() {
  const list = el("ul.rules");
  const row = (pile, at, all) => {
    const button = (label, action) =>
      el("button", { onclick: once(action), "aria-label": `${label}: the pile ${pile.name}` }, label);
    const earlier =
      at > 0 && button("Earlier", () => act({ do: "move-pile", pile: pile.name, before: all[at - 1].name }));
    const remove = () =>
      actAndTell({ do: "setting", path: ["piles", pile.name], value: null }, `Removed the pile ${pile.name}`);
    const size = `${pile.sets > 1 ? `${pile.sets} sets of ` : ""}${counted(pile.size, "card")}`;
    const told = el(
      "div",
      el("p", { dir: "auto" }, pile.name),
      el("p.quiet", prose([size, ...pile.problems.map(capital)].join(". "))),
    );
    return el(
      "li",
      mark(pile.problems.length ? "failed" : "passed"),
      told,
      el(
        "span.group",
        earlier,
        button("Change", () => pileDialog(pile)),
        button("Remove", remove),
      ),
    );
  };
  const told = about(
    "Piles say how the cards lie on the table. A copy lies in the first pile that takes it. Odds, rules, Try a hand and the virtual tabletops use them.",
  );
  return {
    element: [told, list, el("button", { onclick: () => pileDialog() }, "Add a pile")],
    show: ({ piles }) => show(list, piles, () => piles.map(row)),
  };
}

function pileDialog(pile) {
  const { cards = [], take = {}, sets = 1, ...rest } = pile?.body ?? {};
  const kinds = [cards].flat();
  const isPlain =
    !pile ||
    (Object.keys(rest).length === 0 &&
      kinds.every((it) => deck.kinds.includes(it)) &&
      kinds.length + Object.keys(take).length > 0);
  const field = (label, control) => el("label", el("span", label), control);
  const name = el("input", {
    required: "",
    dir: "auto",
    value: pile?.name ?? "",
    placeholder: "Such as draw, market or starter",
  });
  const amount = el("input", { type: "number", min: 1, required: "", value: sets });
  const boxes = deck.kinds.map((value) =>
    Object.assign(el("input", { type: "checkbox", value }), { checked: kinds.includes(value) }),
  );
  const names = [...new Set([...deck.cards.slice(0, 500).map((it) => it.title), ...deck.kinds, ...Object.keys(take)])];
  const takes = el("div.takes");
  const addTake = ([what, n] = [names[0], 1]) => {
    const which = Object.assign(
      el(
        "select",
        { "aria-label": "Which card" },
        names.map((value) => el("option", { value }, value)),
      ),
      { value: what },
    );
    const line = el(
      "div.group",
      el("input", { type: "number", min: 0, required: "", value: n, "aria-label": "How many" }),
      which,
    );
    line.append(
      el("button.round", { type: "button", "aria-label": "Take none of it", onclick: () => line.remove() }, "×"),
    );
    takes.append(line);
  };
  Object.entries(take).forEach((it) => addTake(it));
  const [written, refusal] = [
    el("textarea", { rows: 3, spellcheck: "false" }, pile?.text),
    el("p.refused", { role: "alert" }),
  ];

  function body() {
    const [taken, all] = [new Map(), boxes.filter((it) => it.checked).map((it) => it.value)];
    for (const [{ valueAsNumber }, { value }] of [...takes.children].map((it) => it.children))
      taken.set(value, (taken.get(value) ?? 0) + valueAsNumber);
    return {
      ...(taken.size && { take: Object.fromEntries(taken) }),
      ...(all.length && { cards: all }),
      ...(amount.valueAsNumber > 1 && { sets: amount.valueAsNumber }),
    };
  }

  async function save(event) {
    event.preventDefault();
    const refuse = ([first]) => refusal.replaceChildren(...explained(first));
    if (isPlain && !body().take && !body().cards)
      refuse([{ message: "this pile takes no cards", hint: "Tick a kind, or take some cards." }]);
    else if (
      await act(
        { do: "save-pile", pile: pile?.name ?? "", name: name.value, body: isPlain ? body() : written.value },
        refuse,
      )
    )
      dialog.close();
  }

  const choices = [
    el(
      "fieldset",
      el("legend", "It takes all that is left of"),
      el(
        "div.ticks",
        boxes.map((box) => el("label", box, box.value)),
      ),
    ),
    el(
      "fieldset",
      el("legend", "It takes just so many of"),
      takes,
      el("button", { type: "button", onclick: () => addTake() }, "Take a card"),
    ),
    field("Sets, such as one for each player", amount),
  ];
  const form = el(
    "form.stacked",
    { onsubmit: save },
    field("Its name", name),
    isPlain ? choices : field("This pile says more than the plain choices can, so here it is as written", written),
    refusal,
    el("button.primary", pile ? "Save" : "Add"),
  );
  const dialog = openDialog("rule", pile ? "Change the pile" : "Add a pile", form);
}
