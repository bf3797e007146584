// One-key shortcuts, and the dialog that lists them.

import { byId, el } from "./dom.js";
import { nextVision, resize, settings, toggle } from "./settings.js";

const VIEWS = ["cards", "sheets", "checks", "odds"];

/** Lists them in the help dialog. */
export function addShortcuts(shortcuts) {
  byId("keys").append(
    ...shortcuts.flatMap(([keys, text]) => [
      el(
        "dt",
        keys.map((key) => el("kbd", key)),
      ),
      el("dd", text),
    ]),
  );
}

export function listenForKeys({ search, go }) {
  // Each is the keys, what they do, how, and whether they also work in the large view.
  const shortcuts = [
    [["1", "2", "3", "4"], "Cards, Sheets, Checks, Odds", (key) => go(VIEWS[key - 1])],
    [["/"], "Search", search],
    [["←", "→", "↑", "↓"], "Move among the cards"],
    [["Enter", "Esc"], "Open and close the large view. Esc also leaves a text box."],
    [["T", "B", "S"], "Trim, bleed, safe zone", (key) => toggle({ T: "trim", B: "bleed", S: "safe" }[key]), true],
    [["F"], "Backs beside their fronts", () => toggle("backs")],
    [["V"], "Next kind of colour vision", nextVision, true],
    [["+", "-"], "Larger and smaller", (key) => resize(key === "+" ? 1 : -1)],
    [["Z"], "Zoom, in the large view", () => byId("large").open && toggle("zoom"), true],
    [["P"], "Get the cards as a PDF to print", () => byId("cards-pdf").click()],
    [["?"], "This list", () => byId("help").showModal(), true],
  ];
  addShortcuts(shortcuts);

  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("select, textarea, input:not([type=range], [type=checkbox])");
    if (typing && event.key === "Escape" && !event.isComposing && !event.target.closest("dialog")) {
      // The browser would empty a search box, and stay in it.
      event.preventDefault();
      event.target.blur();
    }
    if (
      typing ||
      !settings.shortcuts ||
      document.querySelector("dialog[open]:not(#large)") ||
      event.altKey ||
      event.ctrlKey ||
      event.metaKey
    )
      return;
    const key = event.key === "=" ? "+" : event.key.toUpperCase();
    const [, , act, everywhere] = shortcuts.find(([keys]) => keys.includes(key)) ?? [];
    if (!act || (byId("large").open && !everywhere)) return;
    event.preventDefault();
    act(key);
  });
}

byId("show-help").addEventListener("click", () => byId("help").showModal());
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  // A click on the dialog itself, and not on a part of it, is one on the backdrop.
  dialog.addEventListener("mousedown", ({ target, offsetX: x, offsetY: y }) => {
    if (target === dialog && (x < 0 || y < 0 || x > dialog.clientWidth || y > dialog.clientHeight)) dialog.close();
  });
}
