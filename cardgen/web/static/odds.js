// The Odds view. A chart is a table whose cells hold bars, so that a screen reader gets the figures.

import { byId, capital, counted, el, number, prose, show, some } from "./dom.js";
import { ask } from "./feed.js";
import { showPlot } from "./plot.js";
import { mark, problem } from "./problems.js";

const form = byId("question");
const latest = {};
let question = "";

export function showOdds(deck) {
  const kind = deck.kinds[0] ?? "card";
  const [field, value] = deck.cards[0]?.fields.find(([, text]) => /^\d+$/.test(text)) ?? [];
  const examples = [kind, `no ${kind}`, `at least 2 ${field ? `${field}>=${value}` : kind}`];
  const names = [...new Set([...deck.piles.map((it) => it.name), ...deck.kinds])];
  show(byId("kinds"), names, () => names.map((value) => el("option", { value })));
  form.total.placeholder = field ? `such as ${field}>=${Math.max(3, 3 * value)}` : "";
  form.total.closest("label").hidden = !field;
  showPlot(deck);
  show(byId("examples"), examples, () =>
    prose(
      `For example ${examples.map((it) => `\`${it}\``).join(", ")}, or a card's title. Put \`;\` between things that one hand must hold.`,
    ),
  );
  fetched("overview", "/odds", overview);
  if (question) fetched("answer", `/odds/answer?${question}`, answer);
}

/** An answer that comes after a newer request is dropped. */
async function fetched(name, url, then) {
  const request = (latest[name] = ask(url));
  const { response, problems } = await request;
  const data = response ? await response.json() : { problems };
  if (latest[name] === request) then(data);
}

function failure(problems) {
  return problems.length ? problems.map((it) => problem(it)) : el("p.quiet", "There are no odds until the deck loads.");
}

function overview(data) {
  show(byId("overview"), data, () =>
    data.problems
      ? el("div.panel", failure(data.problems))
      : [...data.rules, ...data.charts].map((it) => chart(it, "panel")),
  );
}

function answer(data) {
  const { problems, answer, pile, copies, charts } = data;
  show(byId("answer"), data, () =>
    problems
      ? failure(problems)
      : el(
          "p.answer",
          answer && el("strong", answer.percent),
          el("span", answer?.label, el("span.quiet", `${counted(copies, "card")} in ${pile}`)),
        ),
  );
  show(byId("answer-charts"), data, () => (charts ?? []).map((it) => chart(it, "")));
}

function chart({ title, note, bars }, frame) {
  // Chances are drawn against certainty. Shares are only compared with each other, so the largest fills it.
  const shares = bars.some((bar) => bar.copies !== null);
  const full = shares ? Math.max(...bars.map((bar) => bar.chance)) : 1;
  const marking = bars.some((bar) => bar.asked);
  const ruled = "holds" in bars[0];
  const wanted = ruled && `Rule: ${[...new Set(bars.map((bar) => bar.expected))].join("; ")}`;
  return el(
    `figure.chart.${frame}`,
    el("figcaption", ruled && mark(bars.every((bar) => bar.holds) ? "passed" : "failed"), title),
    el(
      `div.rows.${shares ? "shares" : ""}`,
      { role: "table", "aria-label": title },
      some(bars, 24, (bar) => row(bar, full, marking)),
    ),
    (note || wanted) && el("p.quiet", capital(note || wanted)),
  );
}

function row({ label, chance, percent, copies, asked, holds, low, high }, full, marking) {
  const tone = holds === undefined ? (marking && !asked ? "faint" : "") : holds ? "passed" : "failed";
  const bounds = [low, high].filter((bound) => bound > 0 && bound < 1).map((bound) => el("i.bound", { "--at": bound }));
  return el(
    `div.row.${tone}`,
    { role: "row" },
    el("span.label", { role: "rowheader", dir: "auto" }, label),
    el("span.track", { "aria-hidden": true }, el("i.fill", { "--at": chance / full }), bounds),
    el("span.copies", { role: "cell" }, copies !== null && `×${number(copies)}`),
    el("span.percent", { role: "cell" }, percent),
  );
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  question = `${new URLSearchParams(new FormData(form))}`;
  fetched("answer", `/odds/answer?${question}`, answer);
});
