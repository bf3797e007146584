// Problems and rules: the Checks view, and the alarm that errors raise in the others.

import { byId, capital, counted, el, number, once, prose, setText, show, some } from "./dom.js";

const MARKS = { error: "×", warning: "!", note: "i", passed: "✓", failed: "×" };

/** A sign as well as a colour, since red and green look alike to many. */
export const mark = (kind) => el(`span.mark.${kind}`, { role: "img", "aria-label": kind }, MARKS[kind]);

/** Buttons that open these cards. The page listens for `data-card`. */
export function cardLinks(ids, deck) {
  const link = (id) => el("button.chip", { "data-card": id, dir: "auto" }, deck.byId.get(id).title);
  const known = ids.filter((id) => deck.byId.has(id));
  return known.length > 0 && el("div.chips", some(known, 8, link));
}

let [answer, cure] = [];

/** From now on a question has a button for each choice, which calls `listener` with the question and the choice. */
export const onAnswer = (listener) => (answer = listener);
/** `listener` gets the cure whose button was clicked. */
export const onCure = (listener) => (cure = listener);

/** Where the page cannot answer, each choice is what to type. */
function choiceList(question) {
  const button = (choice) =>
    el("button", { onclick: once(() => answer(question, choice)), dir: "auto" }, prose(capital(choice.label)));
  const line = ({ label, text }) => el("p", prose(`${label}: `), el("code", text));
  return answer ? el("div.chips.answers", question.choices.map(button)) : el("div.related", question.choices.map(line));
}

export function cureList({ cures = [] }) {
  return (
    cures.length > 0 &&
    el(
      "div.chips.cures",
      cures.map((it) => el("button", { onclick: once(() => cure(it)), dir: "auto" }, it.label)),
    )
  );
}

/** With a `deck`, it links to its cards. */
export function problem(item, deck) {
  const { severity, code, message, hint, place, excerpt, cards } = item;
  const isQuestion = item.choices?.length > 0;
  const related = isQuestion && answer ? [] : item.related;
  const [before, fault, after] = excerpt?.parts ?? [];
  return el(
    "div.problem",
    mark(severity),
    el(
      "div",
      el("p.message", prose(capital(message))),
      place && el("p.place", place, el("span", code)),
      excerpt &&
        el("pre", el("span.line", `${excerpt.line || ""}`), el("span", before, fault && el("mark", fault), after)),
      related.length > 0 &&
        el(
          "div.related",
          some(related, 4, ([at, text]) => el("p", el("span.place", at), prose(text))),
        ),
      isQuestion && choiceList(item),
      hint && el("p.hint", prose(hint)),
      deck && cardLinks(cards, deck),
      cureList(item),
    ),
  );
}

/** An error that has only moved to another line is the same error. */
const identity = ({ code, message, cards }) => JSON.stringify([code, message, cards]);

/** Sets `deck.unseen`: the errors that came with an edit and have not been dismissed, the newest first. */
export function noteNewErrors(deck, before) {
  const now = new Map(deck.errors.map((error) => [identity(error), error]));
  const known = new Set((before ?? deck).errors.map(identity));
  const added = [...now.keys()].filter((key) => !known.has(key));
  deck.unseen = [...added, ...(before?.unseen ?? []).map(identity)].map((key) => now.get(key)).filter(Boolean);
}

/** The page listens for `data-dismiss`. */
export function showAlarm(holder, deck, errors = deck.errors) {
  const { kept } = deck;
  const [unseen, first] = [
    deck.unseen.length > 0,
    errors.find((error) => error.choices?.length) ?? deck.unseen[0] ?? errors[0],
  ];
  holder.classList.toggle("urgent", kept);
  holder.classList.toggle("unseen", unseen);
  holder.classList.toggle("asking", first?.choices?.length > 0);
  // A deck under construction can break a rule for days, and its cards still need the room.
  const brief = !kept && deck.whole;
  show(
    holder,
    [first, unseen, kept, brief, deck.errors.length],
    () =>
      first && [
        el(
          "p.headline",
          unseen && !kept && el("button", { "data-dismiss": "" }, "Dismiss"),
          el("strong", `${counted(deck.errors.length, "error")}.`),
          kept ? " These are the last good cards." : " The deck cannot be printed as it is.",
          (brief || deck.errors.length > 1) && el("a", { href: "#checks", "data-dismiss": "" }, "See the checks"),
        ),
        problem(brief && !first.choices?.length ? { ...first, excerpt: null, hint: "", related: [] } : first, deck),
      ],
  );
}

export function showChecks(deck) {
  const { rules, problems, errors, stale } = deck;
  const warnings = problems.filter((item) => item.severity === "warning");
  const tally = byId("tally");
  const [kind, n] = errors.length ? ["error", errors.length] : ["warning", warnings.length];
  tally.hidden = false;
  tally.className = `tally ${n ? kind : "passed"}`;
  tally.setAttribute("role", "img");
  tally.setAttribute("aria-label", n ? counted(n, kind) : "all passed");
  setText(tally, n ? number(n) : MARKS.passed);

  const passed = `${number(rules.filter((rule) => rule.passed).length)} of ${number(rules.length)} passed`;
  setText(byId("rules-note"), rules.length ? passed + (stale ? " before the last edit" : "") : "");
  byId("rules").classList.toggle("dated", stale);
  show(byId("rules"), [rules, deck.whole], () => (rules.length ? el("ul.rules", rules.map(rule)) : noRules(deck)));

  const counts = `${counted(errors.length, "error")}, ${counted(warnings.length, "warning")}`;
  setText(byId("problems-note"), problems.length ? counts : "");
  show(byId("problems"), problems, () =>
    problems.length
      ? some(problems, 50, (item) => problem(item, deck))
      : el("p.fine", mark("passed"), "Nothing to mend. The deck is ready to print."),
  );
}

function rule({ sentence, passed, found, place }) {
  const kind = passed ? "passed" : "failed";
  return el(
    `li.${kind}`,
    mark(kind),
    el("div", el("p", { dir: "auto" }, sentence), el("p.quiet", found)),
    el("span.place", place),
  );
}

function noRules(deck) {
  if (!deck.whole) return el("p.quiet", "Rules are checked once the deck loads.");
  if (cure)
    return el(
      "p.quiet",
      "This deck has no rules yet. ",
      el("a", { href: "#game/rules" }, "Add one"),
      ", and it is checked at every change.",
    );
  const copies = deck.cards.reduce((sum, card) => sum + card.count, 0);
  return [
    el("p.quiet", prose("This deck has no rules yet. Those in a `deck.yaml` are checked at every save:")),
    el("pre", `rules:\n  The deck has ${counted(copies, "card")}: {exactly: ${copies}}`),
  ];
}
