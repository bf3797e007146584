// What `cardgen edit` adds to the preview's page: undo and redo, what is not saved, and the editor's own parts.

import { byId, capital, el, once, prose, show } from "../dom.js";
import { addShortcuts } from "../keys.js";
import { settings } from "../settings.js";
import { toast } from "../toast.js";
import { discard, drafts, isRefused, isSaved, lastTyped } from "./drafts.js";
import { unsaved } from "./field.js";
import { addCard } from "./gallery.js";
import { convert } from "./inspector.js";
import { quitButton } from "./quit.js";
import { act, onStore, send, store } from "./store.js";
import { asText } from "./values.js";
import "./game/view.js";
import "./design/view.js";
import "./online.js";
import "./print/dialog.js";
import "./recovery.js";
import "./review/view.js";
import "./table.js";
import "./troubles.js";
import "../start/arrival.js";

document.body.classList.add("editing");

const SIGNS = { undo: "↶", redo: "↷" };

/** What was typed last and could not be saved goes first. */
async function step(what) {
  const typed = what === "undo" && lastTyped();
  const answer = await act(() =>
    isRefused(typed) ? discard(typed) : store.state[what] && { do: what, step: store.state[what].step },
  );
  if (answer) toast([el("span", `${what === "undo" ? "Undid" : "Redid"} ${answer.done}`)]);
}

const historyButtons = () =>
  el(
    "span.segments.history",
    Object.entries(SIGNS).map(([what, sign]) => el("button", { "data-step": what, onclick: () => step(what) }, sign)),
  );
byId("link").after(historyButtons());
byId("show-help").after(
  quitButton(async () => {
    await send(() => null);
    return [...drafts].every(isSaved) || confirm("Something that you typed is not saved. Quit all the same?");
  }),
);
byId("next").after(historyButtons());

const [notices, notSaved] = [el("div"), el("div.not-saved", { role: "alert" })];
const home = el("a.home", { title: "All decks", "aria-label": "All decks", hidden: "" }, "‹");
byId("alarm").after(notices, notSaved);
document.querySelector(".identity").prepend(home);

onStore(() => {
  const { hasDeckFile = true, toConvert, hosts, home: start } = store.state;
  for (const button of document.querySelectorAll("[data-step]")) {
    const what = button.dataset.step;
    const about = what === "undo" && isRefused(lastTyped()) ? "what is not saved" : store.state[what]?.label;
    const label = `${capital(what)} ${about ?? ""}`.trim();
    Object.assign(button, {
      title: `${label} (Ctrl+${what === "undo" ? "Z" : "Y"})`,
      ariaLabel: label,
      ariaDisabled: !about,
    });
  }
  Object.assign(home, { hidden: !start, href: start ?? "" });
  const notice = (text, label, action, kind = "") =>
    el(`div.notice.${kind}`, el("p", prose(text)), el("button", { onclick: once(action) }, label));
  show(notices, [hasDeckFile, toConvert, hosts], () => [
    toConvert &&
      !hosts &&
      notice(
        `${capital(toConvert)}. As CSV, its cards can be edited here and in any spreadsheet.`,
        "Turn it into CSV",
        convert,
      ),
    !hasDeckFile &&
      notice(
        "These cards have no deck file yet. With one, you can choose their look, and add kinds and rules.",
        "Make a deck file",
        () => act({ do: "make-deck-file" }),
        "bare",
      ),
  ]);
  const refused = [...drafts].filter((draft) => draft.problems);
  show(
    notSaved,
    refused.map(({ typing, value, problems }) => [typing, value, problems]),
    () =>
      refused.map((draft) =>
        el("div.notice", el("p", el("b", `${draft.label}: `), el("q", asText(draft.value))), unsaved(draft)),
      ),
  );
});

addShortcuts([
  [["N"], "Add a card"],
  [["Delete"], "Delete the card"],
  [["Alt", "←", "→"], "Move the card"],
  [["Ctrl", "Z", "Y"], "Undo and redo"],
]);
document.addEventListener("keydown", (event) => {
  const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  // These have the browser's own undo, which goes word by word.
  const isElsewhere = event.target.closest("dialog:not(#large), [type=search], #question, .field.markdown");
  if (isCommand && "zy".includes(key) && !isElsewhere) step(key === "y" || event.shiftKey ? "redo" : "undo");
  else if (
    key === "n" &&
    !isCommand &&
    !event.repeat &&
    settings.shortcuts &&
    !event.target.closest("dialog, input, textarea, select") &&
    !byId("view-cards").hidden
  )
    addCard();
  else return;
  event.preventDefault();
});
