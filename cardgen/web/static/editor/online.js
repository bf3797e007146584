// The notice of a deck whose cards come from an online sheet, with its Refresh button.

import { byId, capital, el, prose, show } from "../dom.js";
import { toast } from "../toast.js";
import { openDialog } from "./dialogs.js";
import { complain, get, offerUndo, onStore, refresh, store, tell } from "./store.js";

const holder = el("div", { id: "online" });
byId("alarm").after(holder);
let isPulling = false;

/** It goes past the store's queue, so that the editor works on during the download. */
async function pull(query = {}) {
  if (isPulling) return;
  isPulling = true;
  tell();
  const { answer, problems } = await get("pull", query, "");
  isPulling = false;
  refresh();
  if (problems) (problems[0].code === "edited-since-pull" ? askToOverwrite : complain)(problems);
  else if (answer.step) offerUndo(answer, answer.changes);
  else toast([el("span", answer.changes)]);
}

function askToOverwrite(problems) {
  const replace = () => {
    dialog.close();
    pull({ overwrite: "yes" });
  };
  const dialog = openDialog(
    "overwrite",
    "Replace your changes?",
    problems.map(({ message }) => el("p", prose(`${capital(message)}.`))),
    el("p.quiet", "To keep a change, make it in the sheet too. Undo brings back what is replaced."),
    el(
      "div.choosing",
      el("button.primary", { autofocus: "", onclick: () => dialog.close() }, "Keep my changes"),
      el("button", { onclick: replace }, "Replace them"),
    ),
  );
}

onStore(() => {
  const { hosts } = store.state;
  show(holder, [hosts], () => [
    hosts &&
      el(
        "div.notice",
        el("p", "Cards come from an online sheet. What you change here does not go back to it."),
        el("button", { onclick: () => pull() }),
      ),
  ]);
  const button = holder.querySelector("button");
  if (button)
    Object.assign(button, {
      textContent: isPulling ? `Asking ${hosts}…` : `Refresh from ${hosts}`,
      ariaDisabled: isPulling,
    });
});
