// The deck's languages, and every text of one of them beside its translation.

import { counted, el, number, once, setText, show, showRows } from "../../dom.js";
import { openDialog } from "../dialogs.js";
import { draftAt } from "../drafts.js";
import { Field } from "../field.js";
import { languageName } from "../languages.js";
import { act, actAndTell, part, refresh, store, tell, want } from "../store.js";
import { about } from "./settings.js";

const COMMON =
  "ar bg ca cs da de el en es fi fr he hi hu id it ja ko nl no pl pt pt-BR ro ru sk sv th tr uk vi zh".split(" ");
const ROWS_AT_ONCE = 100;

export function languagesPart(isInView) {
  const [tabs, progress, rows] = [el("span.segments"), el("span.quiet"), el("div.translations")];
  const onlyOpen = el("input", { type: "checkbox", onchange: () => [open.clear(), tell()] });
  /** The texts that were unfinished. They stay in view once they are done, so that nothing jumps. */
  const open = new Set();
  let [chosen, shown] = ["", ROWS_AT_ONCE];
  const others = () => store.state.languages?.slice(1) ?? [];
  const language = () => (others().includes(chosen) ? chosen : others()[0]);
  const more = el("button.more", { onclick: () => tell((shown += ROWS_AT_ONCE)) }, "More");
  const remove = () =>
    actAndTell(
      { do: "remove-language", language: language() },
      `Removed ${languageName(language())}. Its translations stay in their file.`,
    );
  const current = el(
    "div",
    el(
      "div.group.heading",
      progress,
      el("label", onlyOpen, " Only what is unfinished"),
      el("button", { onclick: once(remove) }, "Remove this language"),
    ),
    rows,
    more,
  );

  function choose(tag) {
    [chosen, shown] = [tag, ROWS_AT_ONCE];
    open.clear();
    refresh();
  }

  function add() {
    const tags = COMMON.filter((tag) => !store.state.languages.includes(tag)).sort((a, b) =>
      languageName(a).localeCompare(languageName(b)),
    );
    const other = el("input", { placeholder: "Such as eo or zh-Hant", "aria-label": "Its tag", hidden: "" });
    const select = el(
      "select",
      { onchange: () => (other.hidden = Boolean(select.value)) },
      tags.map((value) => el("option", { value }, languageName(value))),
      el("option", { value: "" }, "Another…"),
    );
    const onsubmit = async (event) => {
      event.preventDefault();
      const tag = select.value || other.value.trim();
      if (!(await act({ do: "add-language", language: tag }))) return;
      dialog.close();
      choose(tag);
    };
    const dialog = openDialog(
      "question",
      "Add a language",
      el(
        "form.stacked",
        { onsubmit },
        el("label", el("span", "Translate the game into"), select),
        other,
        el("button.primary", "Add"),
      ),
    );
  }

  function row(_, { context, text }) {
    const field = new Field(text, "line");
    const address = { do: "translation", language: language(), context, text };
    const confirm = el(
      "button",
      { onclick: () => field.choose(draftAt(address)?.value ?? field.shown.value) },
      "It is still right",
    );
    field.element.firstChild.after(el("span.place", context.replace(/[()]/g, "")));
    return {
      element: field.element,
      show({ value, isOutdated }) {
        field.show({ address, value, about: `The translation of “${text.slice(0, 40)}”` });
        show(field.note, isOutdated, () => isOutdated && [el("p", "The text has changed since."), confirm]);
      },
    };
  }

  want("translations", () => (isInView() ? language() : null));
  return {
    element: [
      about(
        "The cards, the backs and the rulebook can be printed in each language. A text without a translation prints as it was written.",
      ),
      el("div.group", tabs, el("button", { onclick: add }, "Add a language")),
      current,
    ],
    show() {
      show(tabs, [others(), language()], () =>
        others().map((tag) =>
          el("button", { "aria-pressed": tag === language(), onclick: () => choose(tag) }, languageName(tag)),
        ),
      );
      const texts = part("translations")?.texts;
      current.hidden = !language() || (!texts && !rows.contains(document.activeElement));
      if (!texts) return;
      const items = texts.map((it) => [JSON.stringify([language(), it.context, it.text]), it]);
      const unfinished = items.filter(([, it]) => !it.value || it.isOutdated);
      for (const [key] of unfinished) open.add(key);
      const listed = items.filter(([key]) => !onlyOpen.checked || open.has(key));
      setText(progress, `${number(texts.length - unfinished.length)} of ${counted(texts.length, "text")} translated`);
      showRows(rows, listed.slice(0, shown), row);
      more.hidden = listed.length <= shown;
    },
  };
}
