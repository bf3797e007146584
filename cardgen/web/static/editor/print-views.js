// What the print dialog shows: the sheets, what to do with them, the exports, and why there is no file.

import { capital, counted, el, number, prose, some } from "../dom.js";
import { pictureUrl } from "../feed.js";
import { deck } from "../main.js";
import { plainly, words } from "./print-words.js";

export function sheets({ pages, pageCount, paper }) {
  const isTwoSided = pages.some((page) => page.side === "back");
  const width = pages.length > 1 ? 768 : 1024;
  const items = pages.map(({ key, sheet, side }) => {
    const title = `Sheet ${number(sheet)}${isTwoSided ? `, ${side}` : ""}`;
    return el("figure", el("img", { loading: "lazy", src: pictureUrl(key, { width }), alt: "" }), el("figcaption.quiet", title));
  });
  const rest = pageCount > pages.length && el("p.quiet", `The PDF has ${counted(pageCount - pages.length, "more page")}.`);
  return [el("div.print-pages", { "--aspect": paper.size[0] / paper.size[1] }, items), rest];
}

export function summary({ cards, sheets, paper, advice, patch, hasPdf }) {
  if (sheets) {
    const headline = `${cards}${patch ? " to reprint," : ""} on ${counted(sheets, "sheet")} of ${paper.name} paper`;
    return [el("h3", headline), el("p", advice.map((line) => el("span", plainly(line), " ")))];
  }
  return [el("h3", "No card needs printing"), el("p", hasPdf ? "Download the record of your box, and compare with that next time." : "Nothing has changed since that PDF.")];
}

export function patchNotes({ patch: { pull, remarks }, sheets }, mismatches) {
  const copies = pull.reduce((sum, [count]) => sum + count, 0);
  return el(
    "div.print-note",
    el("h3", copies ? `Take ${counted(copies, "old card")} out of the box` : "Every old card stays in the box"),
    copies && el("ul", some(pull, 12, ([count, name]) => el("li", `${number(count)} × `, el("bdi", name)))),
    mismatches.map((line) => el("p", line)),
    remarks.map((line) => el("p", plainly(line))),
    sheets && el("p.quiet", "Keep the new PDF. Next time, choose it as the one that you printed before."),
  );
}

/** `anyway` is the button to offer where only the deck's rules or translations are in the way. */
export function refusal(problems, forcible, isForced, anyway) {
  const errors = problems.filter(({ severity, code }) => severity === "error" && !(isForced && forcible.includes(code)));
  const faults = errors.filter(({ code }) => !forcible.includes(code));
  const causes = [faults, errors].find((list) => list.length) ?? problems.filter(({ severity }) => severity === "warning");
  const isRule = causes === errors;
  const isSetting = causes.every(({ code }) => code === "usage");
  let title = isSetting ? "These settings do not work" : "Something must be mended first";
  if (isRule) title = `The deck breaks ${errors.length > 1 ? "some" : "one"} of its own rules`;
  if (isRule && errors.some(({ code }) => code === "unfinished-translation")) title = "A translation is not finished";
  if (!errors.length) title = "There are warnings, and you chose to stop at those";
  const told = ({ message, hint, cards, place }) => {
    const whose = !isRule && cards.length === 1 && deck.byId.get(cards[0])?.title;
    const what = (isSetting ? plainly : prose)(capital(message.replace(/[^.?]$/, "$&.")));
    return el("li", whose && el("b", `${whose}: `), what, " ", !isRule && plainly(hint ?? ""), !isRule && place && el("span.quiet", ` (${place})`));
  };
  const seeChecks = deck.problems.some((problem) => causes.some(({ message }) => message === problem.message)) && checksLink();
  return el("div.print-note.refusal", el("h3", title), el("ul", some(causes, 3, told)), el("div.group", isRule && anyway, seeChecks));
}

export function warnings({ problems }) {
  const count = problems.filter(({ severity }) => severity === "warning").length;
  return count && el("p.print-note", `${counted(count, "warning")} may be worth a look before you print. `, checksLink());
}

const checksLink = () => el("a", { href: "#checks", onclick: ({ target }) => target.closest("dialog").close() }, "See the checks");

export function downloaded({ name, advice }) {
  return el("div.print-note", el("h3", el("bdi", name), " is in your downloads"), advice.map((line) => el("p", plainly(line))));
}

export function exportChoices(chosen, onChoose) {
  const choices = Object.entries(words.exports).map(([target, [name, about]]) => {
    const radio = el("input", { type: "radio", name: "export", value: target, onchange: () => onChoose(target) });
    return el("label", Object.assign(radio, { checked: target === chosen }), el("b", name), el("span.quiet", about));
  });
  return el("div.exports", { role: "radiogroup", "aria-label": "What to make" }, choices);
}
