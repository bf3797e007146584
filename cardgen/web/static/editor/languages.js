// The choice of the language in which the cards are shown and printed.

import { byId, el, show } from "../dom.js";
import { act } from "./api.js";

const NAMES = new Intl.DisplayNames("en", { type: "language" });

export function languageName(tag) {
  try {
    return NAMES.of(tag);
  } catch {
    return tag;
  }
}

const choose = (language) => act(() => ({ do: "language", language }));
const choice = el("select", { id: "language", "aria-label": "Language", hidden: "", onchange: () => choose(choice.value) });
byId("kind").after(choice);

export function showLanguages({ languages, language }) {
  choice.hidden = languages.length < 2;
  show(choice, languages, () => languages.map((tag) => el("option", { value: tag }, languageName(tag))));
  choice.value = language;
}
