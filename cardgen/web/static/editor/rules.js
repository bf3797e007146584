// The rules that the cards break, each with an offer to change its number.

import { el, number } from "../dom.js";
import { mark } from "../problems.js";
import { act } from "./api.js";

export function brokenRules(rules) {
  return rules.map(({ sentence, found, recount }) => {
    const onclick = () => act(() => ({ do: "recount", rule: sentence, found: recount }));
    return el(
      "div.broken-rule",
      mark("failed"),
      el("p", el("b", { dir: "auto" }, sentence), el("span.quiet", ` ${found}`)),
      typeof recount === "number" && el("button", { onclick }, `Make it ${number(recount)}`),
    );
  });
}
