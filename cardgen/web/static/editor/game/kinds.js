// The kinds, each with the values that it gives to its cards.

import { counted, el, once, setText, showRows } from "../../dom.js";
import { askFor } from "../dialogs.js";
import { addCard, addKind } from "../gallery.js";
import { act, actAndTell } from "../store.js";
import { fieldName, labelOf } from "../values.js";
import { generatorDialog } from "./generators.js";
import { about, addSetting, settingRow } from "./settings.js";

export function kindsPart() {
  const list = el("div.kinds");
  const told = about(
    "A kind is a group of cards. What you give it holds for each of them, unless a card has its own value.",
  );
  const generate = (key, label) => el("button", { onclick: () => generatorDialog(key) }, label);
  const buttons = [
    el("button", { onclick: addKind }, "Add a kind"),
    generate("bingo", "Bingo cards…"),
    generate("one_match", "Spotting cards…"),
  ];
  return {
    element: [told, list, el("div.group", buttons)],
    show: (game) =>
      showRows(
        list,
        game.kinds.map((kind) => [kind.name, { game, kind }]),
        kindRow,
      ),
  };
}

function kindRow(name) {
  const [amount, values] = [el("span.quiet"), el("div.fields")];
  const rename = async () => {
    const typed = await askFor("Rename the kind", "Its new name", "Rename", name);
    if (typed && typed !== name) act({ do: "rename-kind", kind: name, name: typed });
  };
  const remove = () =>
    actAndTell(
      { do: "remove-kind", kind: name },
      `Removed the kind ${name}, with ${counted(row.data.kind.cards.length, "card")}`,
    );
  const addValue = () =>
    addSetting(
      values,
      ["kinds", name],
      "?",
      ["Give the kind a value", "The field's name, such as type or cost"],
      fieldName,
    );
  const button = (label, action) => el("button", { onclick: once(action) }, label);
  const changeList = ({ generate } = row.data.kind) =>
    generatorDialog("bingo" in generate ? "bingo" : "one_match", row.data.kind);
  const [list, card, ...own] = [
    button("Its list…", () => changeList()),
    button("Add a card", () => addCard(name)),
    button("Add a value", addValue),
    button("Rename", rename),
  ];
  const buttons = el("span.group", list, card, own, button("Remove", remove));
  const row = {
    element: el(
      "div.kind",
      { role: "group", "aria-label": `The kind ${name}` },
      el("div.heading", el("h3", { dir: "auto" }, name, " ", amount), buttons),
      values,
    ),
    show({ game, kind }) {
      [list.hidden, card.hidden] = [!kind.generate, kind.isGenerated];
      for (const it of own) it.hidden = kind.isGenerated && !kind.generate;
      setText(amount, `${counted(kind.cards.length, "card")}, ${counted(kind.copies, "copy", "copies")}`);
      showRows(
        values,
        kind.fields.map(([field, control]) => [field, { game, control, hex: field === "color" && kind.hex }]),
        (field, { control }) => {
          const made = settingRow(["kinds", name, field], labelOf(field), control, {
            removal: `the ${field} of ${name}`,
            emptyIsNone: control === "color",
            colors: game.colors,
          });
          made.element.querySelector("label").dataset.name = field;
          return made;
        },
      );
    },
  };
  return row;
}
