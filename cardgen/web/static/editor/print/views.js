// What the print dialog shows: the files, their sheets, what to do with them, and why there is no file.

import { capital, counted, el, number, once, prose, some } from "../../dom.js";
import { pictureUrl } from "../../feed.js";
import { deck } from "../../main.js";
import { cureList } from "../../problems.js";
import { languageName } from "../languages.js";

/** Each file, with its paper and its language. With a function to `download` it, each has a button. */
export function files(plan, download) {
  const listed = [...plan.files, plan.rules].filter(Boolean);
  const row = (file) => {
    const language = file.language ?? plan.language;
    const about = [
      file.paper
        ? `${file.holds}${file.sheets ? ` on ${counted(file.sheets, "sheet")} of` : ", on"} ${file.paper} paper`
        : file.holds,
      language && `in ${languageName(language)}`,
    ];
    const button =
      download &&
      el(
        "button",
        { onclick: ({ target }) => download(target, [file]), "aria-label": `Download ${file.name}` },
        "Download",
      );
    return el(
      "li",
      el(
        "div",
        el("b", el("bdi", file.name)),
        el("p", about.filter(Boolean).join(", ")),
        file.advice && el("p.quiet", prose(file.advice)),
      ),
      button,
    );
  };
  return listed.length > 0 && el("ul.print-files", { "aria-label": "The files" }, listed.map(row));
}

export function sheets({ pages = [], pageCount }) {
  const isTwoSided = pages.some((page) => page.side === "back");
  const width = pages.length > 1 ? 768 : 1024;
  const items = pages.map(({ key, sheet, side, aspect }) => {
    const title = `Sheet ${number(sheet)}${isTwoSided ? `, ${side}` : ""}`;
    return el(
      "figure",
      { "--aspect": aspect },
      el("img", { loading: "lazy", src: pictureUrl(key, { width }), alt: "" }),
      el("figcaption.quiet", title),
    );
  });
  const rest =
    pageCount > pages.length &&
    el(
      "p.quiet",
      `There ${pageCount - pages.length > 1 ? "are" : "is"} ${counted(pageCount - pages.length, "more page")}.`,
    );
  return [el("div.print-pages", items), rest];
}

/** How much of each paper it takes. */
export function summary({ files: listed, cards, patch }) {
  if (!listed.length) return patch.pull.length ? "No card needs printing" : "Nothing has changed";
  const papers = [...Map.groupBy(listed, (file) => file.paper)].map(
    ([paper, own]) =>
      `${counted(
        own.reduce((sum, file) => sum + file.sheets, 0),
        "sheet",
      )} of ${paper}`,
  );
  return `${cards}${patch ? " to reprint," : ""} on ${papers.join(" and ")} paper`;
}

export function patchNotes({ pull, remarks }) {
  const copies = pull.reduce((sum, card) => sum + card.copies, 0);
  const item = ({ copies: count, name, marks, key, format }) => {
    const picture = key && el("img", { src: pictureUrl(key, { width: 96 }), alt: "", "--cut": `url(#cut-${format})` });
    return el(
      "li",
      el(
        "span",
        el("b", `${number(count)} × `, el("bdi", name)),
        marks.length > 0 && el("span.quiet", { dir: "auto" }, ` ${marks.join(" · ")}`),
      ),
      picture,
    );
  };
  return el(
    "div.print-note",
    el("h3", copies ? `Take ${counted(copies, "old card")} out of the box` : "Every old card stays in the box"),
    copies && el("ul.pulled", some(pull, 12, item)),
    remarks.map((line) => el("p", prose(line))),
  );
}

export function didYouPrint({ files: names, how }, answer) {
  const button = (name, label, word) => el(name, { onclick: once(() => answer(word)) }, label);
  return el(
    "div.print-note.asking",
    el("h3", "Did you print it?"),
    el(
      "p",
      el("bdi", names.join(", ")),
      ` ${names.length > 1 ? "are" : "is"} in your downloads (${how.join(", ")}). Say yes once these cards are in your box. “Only what changed” then knows what you have.`,
    ),
    el("div.group", button("button.primary", "Yes, they are in my box", "yes"), button("button", "No", "no")),
  );
}

export function pulledInWords(pulled) {
  const item = (words) => el("li", { dir: "auto" }, words);
  return el("div.print-note", el("h3", "Take these old cards out of the box"), el("ul", some(pulled, 12, item)));
}

export function noted(isNo, undo) {
  return el(
    "div.print-note",
    el(
      "p",
      isNo ? "Your box is as it was. " : "Noted. “Only what changed” now starts from these cards. ",
      el("button.link-like", { onclick: once(undo) }, "Undo"),
    ),
  );
}

/** `anyway` is the button to offer where only the deck's rules or translations are in the way. */
export function refusal(problems, forcible, isForced, anyway) {
  const errors = problems.filter(
    ({ severity, code }) => severity === "error" && !(isForced && forcible.includes(code)),
  );
  const faults = errors.filter(({ code }) => !forcible.includes(code));
  const causes =
    [faults, errors].find((list) => list.length) ?? problems.filter(({ severity }) => severity === "warning");
  const isRule = causes === errors;
  let title = causes.every(({ code }) => code === "usage")
    ? "These settings do not work"
    : "Something must be mended first";
  if (isRule) title = `The deck breaks ${errors.length > 1 ? "some" : "one"} of its own rules`;
  if (isRule && errors.some(({ code }) => code === "unfinished-translation")) title = "A translation is not finished";
  if (!errors.length) title = "There are warnings, and you chose to stop at those";
  const told = (item) => {
    const { message, hint, cards = [], place } = item;
    const whose = !isRule && cards.length === 1 && deck.byId.get(cards[0])?.title;
    const what = prose(capital(message.replace(/[^.?]$/, "$&.")));
    return el(
      "li",
      whose && el("b", `${whose}: `),
      what,
      " ",
      !isRule && prose(hint ?? ""),
      !isRule && place && el("span.quiet", ` (${place})`),
      cureList(item),
    );
  };
  const seeChecks =
    deck.problems.some((problem) => causes.some(({ message }) => message === problem.message)) && checksLink();
  return el(
    "div.print-note.refusal",
    el("h3", title),
    el("ul", some(causes, 3, told)),
    el("div.group", isRule && anyway, seeChecks),
  );
}

export function warnings({ problems = [] }) {
  const count = problems.filter(({ severity }) => severity === "warning").length;
  return (
    count && el("p.print-note", `${counted(count, "warning")} may be worth a look before you print. `, checksLink())
  );
}

const checksLink = () =>
  el("a", { href: "#checks", onclick: ({ target }) => target.closest("dialog").close() }, "See the checks");

export function downloaded({ name, advice }) {
  return el(
    "div.print-note",
    el("h3", el("bdi", name), " is in your downloads"),
    advice.map((line) => el("p", prose(line))),
  );
}

export function exportChoices(exports, chosen, onChoose) {
  const choices = Object.entries(exports).map(([target, [name, about]]) => {
    const radio = el("input", { type: "radio", name: "export", value: target, onchange: () => onChoose(target) });
    return el("label", Object.assign(radio, { checked: target === chosen }), el("b", name), el("span.quiet", about));
  });
  return el("div.exports", { role: "radiogroup", "aria-label": "What to make" }, choices);
}
