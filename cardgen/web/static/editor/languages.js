// The choice of the language in which this tab shows the cards.

import { byId, el, show } from "../dom.js";
import { setLanguage } from "../feed.js";
import { deck } from "../main.js";
import { onStore, store } from "./store.js";

const NAMES = new Intl.DisplayNames("en", { type: "language" });

export function languageName(tag) {
  try {
    return NAMES.of(tag);
  } catch {
    return tag;
  }
}

const choice = el("select.for-cards", {
  id: "language",
  "aria-label": "Language",
  hidden: "",
  onchange: () => setLanguage(choice.value),
});
byId("kind").after(choice);

onStore(() => {
  const { languages = [] } = store.state;
  choice.hidden = languages.length < 2;
  show(choice, languages, () => languages.map((tag) => el("option", { value: tag }, languageName(tag))));
  if (choice !== document.activeElement) choice.value = deck?.language;
});
