// The rulebook's text, beside its pages.

import { el, once, show } from "../../dom.js";
import { pictureUrl } from "../../feed.js";
import { deck, onDeck } from "../../main.js";
import { put } from "../controls.js";
import { Field } from "../field.js";
import { act, get, part, want } from "../store.js";
import { PICTURES, chooseFiles, upload } from "../uploads.js";
import { about } from "./settings.js";

export function rulebookPart(isInView) {
  const field = new Field("The rulebook's text", "markdown");
  const pages = el("div.rulebook-pages", { role: "group", "aria-label": "Its pages", tabindex: 0 });
  const insert = (text) => put(field.input, `\n\n${text}\n\n`);
  const cards = el("select", { "aria-label": "Show a card" });
  cards.addEventListener("change", () => {
    const { title, fileId } = deck.byId.get(cards.value);
    cards.value = "";
    insert(`![${title.replace(/[[\]\\]/g, "\\$&")}](card:${fileId})`);
  });
  async function picture() {
    const [path] = await upload(await chooseFiles(PICTURES));
    if (path) insert(`![](${part("rulebook").toDeck}${path})`);
  }
  const help = el(
    "p.quiet",
    el("code", "##"),
    " starts a heading, and ",
    el("code", "1."),
    " or ",
    el("code", "-"),
    " a list.",
  );
  const tools = el("div.group", cards, el("button", { onclick: picture }, "Picture…"), help);
  const editing = el("div.rulebook", { hidden: "" }, el("div", field.element, tools), pages);
  const start = el("button.primary", { onclick: once(() => act({ do: "start-rulebook" })) }, "Start a rulebook");
  const none = el(
    "div",
    { hidden: "" },
    about("A rulebook tells the players how to play. It prints as a booklet, with pictures of your cards."),
    start,
  );
  let [isLoading, isStale] = [false, true];

  /** One request at a time. A page keeps its old picture until the new one is there. */
  async function loadPages() {
    if (isLoading || !isStale || !isInView()) return;
    [isLoading, isStale] = [true, false];
    const { answer = [] } = await get("choices/rulebook");
    const images = answer.map(({ key }, at) =>
      el("img", { src: pictureUrl(key, { width: 1100 }), alt: `Page ${at + 1}` }),
    );
    await Promise.allSettled(images.slice(0, 8).map((image) => image.decode()));
    if (answer.length) pages.replaceChildren(...images);
    isLoading = false;
    loadPages();
  }

  want("rulebook", () => (isInView() ? "" : null));
  onDeck(() => {
    isStale = true;
    loadPages();
  });
  return {
    element: [none, editing],
    show() {
      const rulebook = part("rulebook");
      if (!rulebook) return;
      [none.hidden, editing.hidden] = [Boolean(rulebook.file), !rulebook.file];
      field.show({ address: { do: "rulebook" }, value: rulebook.text, about: "The rulebook" });
      const listed = deck.cards.slice(0, 1000).map(({ id, title }) => [id, title]);
      show(cards, listed, () => [
        el("option", { value: "" }, "Show a card…"),
        listed.map(([value, title]) => el("option", { value }, title)),
      ]);
      loadPages();
    },
  };
}
