// The icon picker: the deck's own icons, and those of game-icons.net.

import { el, number, svg } from "../dom.js";
import { pictureUrl } from "../feed.js";
import { act, complain, get } from "./store.js";
import { openDialog } from "./dialogs.js";
import { chooseFiles } from "./uploads.js";

export async function pickIcon(picked) {
  const { answer, problems } = await get("choices/icons");
  if (problems) return complain(problems);
  const pick = (name) => {
    dialog.close();
    picked(name);
  };
  const buttons = answer.map(({ name, key }) =>
    el(
      "button.choice",
      { onclick: () => pick(name) },
      el("img", { src: pictureUrl(key, { width: 64 }), alt: "", loading: "lazy" }),
      name,
    ),
  );
  const more = el("div.icon-set");
  const search = el("input", {
    type: "search",
    placeholder: "Search icons",
    "aria-label": "Search icons",
    autofocus: "",
  });
  const fromSet = ([name, author, d]) => {
    const onclick = async () => {
      const added = await act({ do: "icon-from-set", name });
      if (added) pick(added.icon);
    };
    return el(
      "button.choice",
      { onclick, title: `By ${author}` },
      svg("svg", { viewBox: "0 0 512 512", "aria-hidden": true }, svg("path", { d })),
      name,
    );
  };

  async function install(body) {
    more.replaceChildren(el("p.options.quiet", { role: "status" }, "Getting the icons…"));
    const result = await get("icon-set", {}, body);
    if (result.problems) complain(result.problems);
    look();
  }

  async function look() {
    const words = search.value;
    for (const button of buttons)
      button.hidden = !button.textContent.toLowerCase().includes(words.trim().toLowerCase());
    const { answer: set } = await get("icon-set", { words });
    if (!set || words !== search.value) return;
    const fromDisk = async () => (await chooseFiles(".zip")).forEach(install);
    const offer = el(
      "div.options",
      el("button.primary", { onclick: () => install("") }, "Get 4,000 more from game-icons.net"),
      el("button", { onclick: fromDisk }, "From its ZIP file…"),
    );
    const shown =
      set.found > set.icons.length ? `The first ${set.icons.length} of ${number(set.found)}` : number(set.found);
    const found = [
      el("p.options.quiet", `${shown} from game-icons.net. Their authors are credited for you.`),
      el("div.choices", set.icons.map(fromSet)),
    ];
    const none = el("p.options.quiet", buttons.every((button) => button.hidden) && "None of these has that name.");
    more.replaceChildren(...(set.isInstalled ? found : [none, offer]));
  }

  search.addEventListener("input", look);
  search.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (buttons.every((button) => button.hidden)) await look();
    dialog.querySelector(".choice:not([hidden])")?.click();
  });
  const dialog = openDialog("icons", "Icons", el("div.options", search), el("div.choices", buttons), more);
  look();
}
