// In the editor, says once where the start page put the new deck.

import { byId, el } from "../dom.js";

const made = sessionStorage.getItem("made");
if (made) {
  const notice = el(
    "div.notice",
    { id: "made", role: "status" },
    el("p", "Your deck is in ", el("code", made), ". Each change is saved there. Click a card to change it."),
    el("button", { onclick: () => notice.remove() }, "Got it"),
  );
  byId("view-cards").prepend(notice);
  sessionStorage.removeItem("made");
}
