// The parts that are plain settings: the name, the colours and the keywords.

import { el, once, showRows } from "../../dom.js";
import { askFor } from "../dialogs.js";
import { onSaved } from "../drafts.js";
import { Field } from "../field.js";
import { renameOffer } from "../inspector.js";
import { act, actAndTell } from "../store.js";

/** A row for `showRows`, which gets the `game` and, for a colour, its `hex`. With a `removal`, it has a button for that. */
export function settingRow(path, label, control, { removal, emptyIsNone, colors } = {}) {
  const field = new Field(label, control, colors);
  const remove = () => actAndTell({ do: "setting", path, value: null }, `Removed ${removal}`);
  if (removal)
    field.inputs.append(
      el("button.round.remove", { onclick: once(remove), "aria-label": `Remove ${removal}`, title: "Remove" }, "×"),
    );
  const show = ({ game, hex }) =>
    field.show({
      address: { do: "setting", path },
      value: game.values[path.join("\n")] ?? "",
      hex,
      emptyIsNone,
      about: label,
    });
  return { element: field.element, show };
}

/** Asks for a name, and puts the focus into its new row. */
export async function addSetting(holder, path, value, [title, question], spell = (name) => name) {
  const name = spell(await askFor(title, question, "Add"));
  const box = () =>
    [...holder.querySelectorAll("label")].find((it) => it.dataset.name === name || it.textContent === name)?.control;
  if (name && (box() || (await act({ do: "setting", path: [...path, name], value, was: "" })))) box()?.select();
}

export const about = (...text) => el("p.quiet.explains", text);

export function aboutPart() {
  const rows = el("div.settings");
  const labels = { name: "Name", credit: "Credit", version: "Version", cover: "Cover" };
  const paper = el("select", { onchange: () => act({ do: "setting", path: ["print", "paper"], value: paper.value }) });
  const told = about(
    "The name is on the backs, the box and the rulebook. The credit says who made the game. A cover is your own picture for the box and the release.",
  );
  const row = (key) => settingRow([key], labels[key], key === "cover" ? "picture" : "number", { emptyIsNone: true });
  const renaming = el("div");
  onSaved(({ renamed }, { address }) => {
    if (address.path?.[0] === "name") renaming.replaceChildren(...(renamed ? [renameOffer(renamed, renaming)] : []));
  });
  return {
    element: [told, rows, renaming, el("label.group.own-paper", "The paper that you print on", paper)],
    show(game) {
      showRows(
        rows,
        Object.keys(labels).map((key) => [key, { game }]),
        row,
      );
      const papers = new Map([[game.paper, game.paper], ...game.papers]);
      paper.replaceChildren(...[...papers].map(([value, label]) => el("option", { value }, label)));
      paper.value = game.paper;
    },
  };
}

export function colorsPart() {
  const rows = el("div.settings.narrow");
  const add = () => addSetting(rows, ["colors"], "#808080", ["Add a colour", "Its name, such as fire"]);
  return {
    element: [
      about("Cards and kinds can use a colour by its name. Change it here, and they all follow."),
      rows,
      el("button", { onclick: add }, "Add a colour"),
    ],
    show(game) {
      const items = Object.entries(game.colors).map(([name, hex]) => [name, { game, hex }]);
      showRows(rows, items, (name) => settingRow(["colors", name], name, "color", { removal: `the colour ${name}` }));
    },
  };
}

export function keywordsPart() {
  const rows = el("div.settings");
  const table = el(
    "p.notice",
    "These keywords come from a table. With your first change they move into the deck file, and the table is no longer read.",
  );
  const add = () => addSetting(rows, ["keywords"], "", ["Add a keyword", "Such as Guard, or Poison $n"]);
  const told = about(
    "A keyword is bold wherever a card has it. If it is alone on its line, its reminder follows it. ",
    el("code", "$n"),
    " stands for a number.",
  );
  return {
    element: [told, table, rows, el("button", { onclick: add }, "Add a keyword")],
    show(game) {
      table.hidden = !game.hasKeywordTable;
      showRows(
        rows,
        game.keywords.map((name) => [name, { game }]),
        (name) => settingRow(["keywords", name], name, "line", { removal: `the keyword ${name}` }),
      );
    },
  };
}
