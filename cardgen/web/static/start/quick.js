// The games that need only a list or some photos.

import { counted, el, setText } from "../dom.js";
import { openDialog } from "../editor/dialogs.js";
import { spottingAdvice } from "../editor/game/spotting.js";

const GAMES = {
  bingo: [
    "Bingo",
    "Cards that all differ, and cards for the caller",
    "One word to a line: 9 at least, and 24 for a 5x5 grid. For numbers, write 1 to 75.",
  ],
  spotting: ["Spotting", "Any two cards share exactly one symbol", "One word to a line."],
  memory: [
    "Memory",
    "Two of each, to turn over and match",
    "One word to a line, or a pair that belongs together: dog = Hund.",
  ],
  flash: [
    "Flash cards",
    "A question in front, and its answer behind",
    "One card to a line, as in: dog = Hund. A picture's answer is its file's name.",
  ],
};
/** The dialog that is open takes the files that are dropped. */
export let addToQuickGame = null;

/** `make` gets the game, its name and its files, and gives what was wrong. The list is the first file. */
export function quickGames(make) {
  return Object.entries(GAMES).map(([game, [title, about]]) =>
    el("button.way", { onclick: () => ask(game, make) }, el("b", title), el("span.quiet", about)),
  );
}

function ask(game, make) {
  const [title, , advice] = GAMES[game];
  const [name, list] = [
    el("input", { required: "", dir: "auto", value: title }),
    el("textarea", { rows: 8, dir: "auto", autofocus: "" }),
  ];
  const [chooser, told, refusal] = [
    el("input", { type: "file", multiple: "", accept: "image/*,.heic", hidden: "" }),
    el("span.quiet"),
    el("div", { role: "alert" }),
  ];
  const clear = el("button.link-like", { type: "button", onclick: () => take(null) }, "Remove them");
  let pictures = [];
  const size = el("p.quiet", { role: "status" });
  const count = () => setText(size, spottingAdvice(list.value, pictures.length));
  const take = (files) => {
    const isNew = ([path, { size }]) => !pictures.some(([other, file]) => other === path && file.size === size);
    pictures = files ? [...pictures, ...files.filter(isNew)] : [];
    setText(told, pictures.length ? counted(pictures.length, "picture") : "Or drop them here.");
    clear.hidden = !pictures.length;
    count();
  };
  chooser.addEventListener("change", () => {
    take([...chooser.files].map((file) => [file.name, file]));
    chooser.value = "";
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    refusal.replaceChildren(...(await make(game, name.value, [["list", new Blob([list.value])], ...pictures])));
  };
  const photos = el(
    "div.group",
    el("button", { type: "button", onclick: () => chooser.click() }, "Pictures…"),
    chooser,
    told,
    clear,
  );
  const form = el(
    "form.stacked",
    { onsubmit, oninput: count },
    el("label", el("span", "The game's name"), name),
    el("label", el("span", advice), list),
    photos,
    game === "spotting" && size,
    refusal,
    el("button.primary", "Make the cards"),
  );
  openDialog("rule", title, form).addEventListener("close", () => (addToQuickGame = null));
  addToQuickGame = take;
  take(null);
}
