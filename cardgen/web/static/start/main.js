// The start page: a bundled game, a new deck, dropped files, a link or a deck that is here. Each leads on to the editor.

import { byId, el, number, setText } from "../dom.js";
import { askFor, openDialog } from "../editor/dialogs.js";
import { quitButton } from "../editor/quit.js";
import { addFormat, showFaces } from "../faces.js";
import { request } from "../feed.js";
import { onAnswer, problem } from "../problems.js";
import { onDrop, packed } from "./files.js";
import { addToQuickGame, quickGames } from "./quick.js";

/** Decks beyond these are shown without their cards. */
const MOST_PICTURED = 24;

/** The answer, or `{problems}`. With a `body` it is a POST. */
async function get(path, query = {}, body) {
  const { response, problems } = await request(`start/${path}`, query, body);
  return response ? response.json() : { problems };
}

function refuse(problems) {
  byId("refusal").replaceChildren(
    ...problems.slice(0, 5).map((it) => problem({ severity: "error", related: [], ...it })),
  );
  if (problems.length) scrollTo(0, 0);
}

function setBusy(text) {
  document.body.classList.toggle("busy", Boolean(text));
  setText(byId("doing"), text);
}

async function choose(how, query, doing, body = "") {
  if (document.body.classList.contains("busy")) return;
  refuse([]);
  setBusy(doing);
  const { folder, address, problems } = await get(how, query, body);
  if (folder) return goOn(address + (["files", "link"].includes(how) ? "#review" : ""), how === "own" ? "" : folder);
  setBusy("");
  const question = problems.find((it) => it.choices?.length);
  if (!question) return refuse(problems);
  const earlier = Array.isArray(query) ? query : [];
  const go = (settings) => {
    const pairs = Object.entries(settings).flatMap(([key, values]) => [values].flat().map((value) => [key, value]));
    choose(how, [...earlier, ...pairs], doing, body);
  };
  (question.code === "several-sheets" ? askForSheets : ask)(question, go);
}

function ask(question, go) {
  onAnswer((_, { settings }) => {
    dialog.close();
    go(settings);
  });
  const dialog = openDialog("asking", "A question about your files", problem({ ...question, place: "" }));
}

/** The editor says where a deck was `made`. The search and the filters of the last deck stay behind. */
function goOn(address, made) {
  sessionStorage.clear();
  sessionStorage.setItem("made", made);
  setBusy("");
  location.assign(address);
}

/** Any few sheets can be chosen. The question's last choice is all of them. */
function askForSheets({ place, choices }, go) {
  const sheets = choices.slice(0, -1).map(({ settings }) => settings.sheet);
  const boxes = sheets.map((value, at) => Object.assign(el("input", { type: "checkbox", value }), { checked: !at }));
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const button = el("button.primary", "Make the deck");
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    go({ sheet: chosen() });
  };
  const form = el(
    "form",
    { onsubmit, onchange: () => (button.disabled = !chosen().length) },
    el("p.quiet", `${place} has several. Each that you choose becomes a kind of card.`),
    boxes.map((box) => el("label", box, box.value)),
    button,
  );
  const dialog = openDialog("sheets", "Which sheets hold cards?", form);
  boxes[0].focus();
}

/** `files` are pairs of a path and a file. */
async function take(files) {
  if (addToQuickGame) return addToQuickGame(files);
  const { most } = await choices;
  const megabytes = files.reduce((sum, [, file]) => sum + file.size, 0) / 2 ** 20;
  if (most && (files.length > most.files || megabytes > most.megabytes)) {
    const message = `a deck can start from at most ${number(most.files)} files, of ${number(most.megabytes)} MB together`;
    return refuse([{ message, hint: "Drop fewer, and add the rest in the editor." }]);
  }
  choose("files", {}, "Making cards from your files…", packed(files));
}

/** Adds a deck's button to a list, and gives the function that fills in its name and cards. */
function offer(list, how, name) {
  const [fan, title, note] = [
    el("span.fan", { "aria-hidden": true }),
    el("b", { dir: "auto" }, name),
    el("span.quiet", "\u00a0"),
  ];
  const onclick = () => choose(how, { name }, `${how === "game" ? "Copying" : "Opening"} ${title.textContent}…`);
  byId(list).append(el("li", el("button.deck", { onclick }, fan, title, note)));
  return async () => {
    const sample = await get(`sample/${how}`, { name });
    if (sample.problems) return;
    setText(title, sample.name ?? name);
    setText(note, how === "own" ? `${sample.summary}, in ${name}` : sample.summary);
    sample.faces.forEach(({ key, format, shape }, at) => {
      addFormat(format, shape);
      const holder = fan.appendChild(el("span", { "--turn": at - (sample.faces.length - 1) / 2 }));
      showFaces(holder, [{ key, label: "" }], format);
    });
  };
}

async function showChoices({ problems, here, games, own }) {
  if (problems) return refuse(problems);
  byId("here").append("It gets a new folder in ", el("code", here));
  byId("own-decks").hidden = !own.length;
  const fills = [...games.map((name) => offer("games", "game", name)), ...own.map((name) => offer("own", "own", name))];
  for (const fill of fills.slice(0, MOST_PICTURED)) await fill();
}

async function makeQuickGame(game, name, files) {
  if (document.body.classList.contains("busy")) return [];
  setBusy(`Making ${name}…`);
  const { folder, address, problems = [] } = await get("quick", { game, name }, packed(files));
  if (folder) goOn(address, folder);
  setBusy("");
  return problems.slice(0, 3).map((it) => problem({ severity: "error", related: [], ...it, place: "", excerpt: null }));
}

byId("quick").append(...quickGames(makeQuickGame));
byId("new").addEventListener("click", async () => {
  const name = await askFor("A new deck", "Its name", "Make it", "My Game");
  if (name) choose("new", { name }, `Making ${name}…`);
});
byId("files").addEventListener("click", () => byId("chooser").click());
byId("chooser").addEventListener("change", ({ target }) => {
  if (target.files.length) take([...target.files].map((file) => [file.name, file]));
  target.value = "";
});
byId("from-link").addEventListener("submit", (event) => {
  event.preventDefault();
  choose("link", {}, "Downloading the sheet…", byId("sheet-link").value);
});
// A link that is pasted anywhere lands in its box. Nothing goes online before the button is pressed.
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (!target.closest("input, dialog") && clipboardData.getData("text/plain").trim().startsWith("https://"))
    byId("sheet-link").focus();
});
onDrop(take, () =>
  refuse([{ message: "the browser could not read these files", hint: "Click to choose them instead." }]),
);

const choices = get("choices");
choices.then(showChoices);
document.querySelector("main").append(quitButton());
