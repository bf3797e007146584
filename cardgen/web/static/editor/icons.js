// The icon picker.

import { el } from "../dom.js";
import { pictureUrl } from "../feed.js";
import { complain, get } from "./store.js";
import { openDialog } from "./dialogs.js";

export async function pickIcon(picked) {
  const { answer, problems } = await get("choices/icons");
  if (problems) return complain(problems);
  const buttons = answer.map(({ name, key }) => {
    const onclick = () => {
      dialog.close();
      picked(name);
    };
    return el("button.choice", { onclick }, el("img", { src: pictureUrl(key, { width: 64 }), alt: "", loading: "lazy" }), name);
  });
  const search = el("input", { type: "search", placeholder: "Search icons", "aria-label": "Search icons", autofocus: "" });
  search.addEventListener("input", () => {
    for (const button of buttons) button.hidden = !button.textContent.toLowerCase().includes(search.value.trim().toLowerCase());
  });
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    buttons.find((button) => !button.hidden)?.click();
  });
  const dialog = openDialog("icons", "Icons", el("div.options", search), el("div.choices", buttons));
}
