// The button that ends cardgen, for those who started it without a terminal.

import { el, once } from "../dom.js";
import { request } from "../feed.js";

/** `isReady` may wait for what is being saved, and gives false to stay. */
export function quitButton(isReady = () => true) {
  async function quit() {
    if (!(await isReady())) return;
    await request("quit", {}, "{}");
    const notice = el(
      "dialog.sheet.goodbye",
      el("h2", "cardgen has stopped"),
      el("p", "Your decks are saved. You can close this tab."),
    );
    notice.addEventListener("cancel", (event) => event.preventDefault());
    document.body.append(notice);
    notice.showModal();
  }
  return el("button.quit", { onclick: once(quit), title: "Stop cardgen" }, "Quit");
}
