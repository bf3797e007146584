// The print dialog: the settings of `build` beside its sheets, and the exports. It writes no file.

import { byId, el, saveAs, setText, show } from "../dom.js";
import { request } from "../feed.js";
import { deck, onDeck } from "../main.js";
import { complain, get } from "./api.js";
import { openDialog } from "./dialogs.js";
import { printForm } from "./print-form.js";
import * as views from "./print-views.js";
import { words } from "./print-words.js";

const BUILD = "build";
let kept = null;
let isOpen = false;
let onNewDeck = null;

// It keeps the id, by which the key P finds it.
byId("cards-pdf").replaceWith(el("button.primary", { id: "cards-pdf", title: "Print the cards, or download other files (P)", onclick: open }, "Print…"));
document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "p" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  event.preventDefault();
  open();
});
onDeck(({ before }) => before !== deck && onNewDeck?.());

async function open() {
  if (isOpen || !deck) return;
  isOpen = true;
  const { answer, problems } = await get("print/options");
  if (problems) {
    isOpen = false;
    return complain(problems);
  }
  Object.assign(words, answer);
  if (!kept || kept.slug !== deck.slug) kept = { slug: deck.slug, values: {}, picked: new Set(), target: "box" };
  printDialog(answer).addEventListener("close", () => ([isOpen, onNewDeck] = [false, null]));
}

function printDialog(offer) {
  let job = BUILD;
  let force = false;
  let turn = 0;
  let isPlanning = false;
  /** One of `plan`, `problems` and `yet` (what the user has yet to do), and the last file that was `made`. */
  let state = {};
  const form = printForm(offer, kept, update);
  const settings = () => JSON.stringify({ ...form.read(job).given, force });

  const tabs = ["Print at home", "Other files"].map((label, at) => el("button", { onclick: () => choose(at ? kept.target : BUILD) }, label));
  const exports = views.exportChoices(kept.target, (target) => choose((kept.target = target)));
  const [alarm, notes, pages] = [el("div", { role: "alert" }), el("div", { role: "status" }), el("div")];
  const view = el("div.print-view", { tabindex: 0, role: "group", "aria-label": "What you will get" }, exports, alarm, notes, pages);
  const summary = el("div.print-summary", { role: "status" });
  const rules = el("button", { onclick: () => download(rules, { rules: "" }) }, "Download the rules");
  const main = el("button.primary", { autofocus: "", onclick: () => download(main) });
  const foot = el("div.print-foot", summary, el("div.group", rules, main));
  const dialog = openDialog("print", "Print", view, el("div.print-settings", form.parts), foot);
  dialog.querySelector("h2").after(el("span.segments", tabs));
  for (const name of ["dragover", "drop"]) {
    dialog.addEventListener(name, (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (name === "drop" && job === BUILD) form.takePdf(event.dataTransfer.files[0]);
    });
  }

  function choose(next) {
    if (next === job) return;
    [job, state] = [next, {}];
    update();
  }

  /** Asks for one plan at a time, and shows only that of the latest settings. */
  async function update() {
    const mine = ++turn;
    const { yet } = form.read(job);
    const needsPlan = job === BUILD && !yet;
    form.showFor(job);
    state = needsPlan ? { plan: state.plan, problems: state.problems } : { yet };
    dialog.classList.toggle("planning", needsPlan);
    draw();
    if (!needsPlan || isPlanning) return;
    isPlanning = true;
    const { answer, problems } = await get("print/plan", {}, settings());
    isPlanning = false;
    if (!dialog.open) return;
    if (mine !== turn) return job === BUILD && update();
    state = { plan: answer, problems: answer?.refused ? answer.problems : problems, made: state.made };
    dialog.classList.remove("planning");
    draw();
    if (state.problems || answer?.patch) view.scrollTo(0, 0);
  }

  function draw() {
    const { plan, problems, yet, made } = state;
    const isBuild = job === BUILD;
    tabs.forEach((tab, at) => (tab.ariaPressed = isBuild === !at));
    exports.hidden = isBuild;
    const anyway = el("button", { onclick: goOnAnyway }, isBuild ? "Print anyway" : "Download anyway");
    show(alarm, [problems, isBuild, deck.problems], () => problems && views.refusal(problems, offer.forcible, force, anyway));
    const mismatches = plan?.patch && kept.earlier ? form.mismatches() : [];
    show(notes, [made, plan?.patch, plan?.problems, !problems, mismatches], () => [
      made && views.downloaded(made),
      plan?.patch && views.patchNotes(plan, mismatches),
      plan && !problems && views.warnings(plan),
    ]);
    show(pages, [plan?.pages, yet, isBuild], () => (plan ? views.sheets(plan) : isBuild && yet && el("p.empty", yet)));
    let lines = [el("h3", problems ? "Nothing to print yet" : (yet ?? "Laying out the sheets…"))];
    if (!isBuild) lines = [el("h3", offer.exports[job][0]), el("p", yet ?? offer.exports[job][1])];
    if (plan) lines = views.summary(plan);
    show(summary, lines.map((part) => part.textContent), () => lines);
    setText(main, !isBuild ? "Download" : plan?.hasPdf && !plan.sheets ? "Download the record" : "Download the PDF");
    main.ariaDisabled = Boolean(yet || problems || plan?.hasPdf === false);
    rules.ariaDisabled = Boolean(problems);
    rules.hidden = !plan?.hasRules;
  }

  function goOnAnyway() {
    force = true;
    state.problems = undefined;
    main.focus();
    update();
    download(main);
  }

  async function download(button, query = {}) {
    if (button.hasAttribute("aria-busy") || form.read(job).yet) return;
    // While a plan is on its way, a refusal on show may be of the settings before.
    if (button.ariaDisabled === "true" && !isPlanning) return (alarm.querySelector("button, a") ?? view).focus();
    const asked = job;
    button.setAttribute("aria-busy", true);
    const { response, problems } = await request("print/download", { job, ...query }, settings());
    const made = response && (await save(response));
    button.removeAttribute("aria-busy");
    if (job !== asked) return;
    state = { ...state, problems, made };
    if (made && job === BUILD && (button === rules || state.plan?.sheets !== 0)) made.advice = ["Open it, and print it from there."];
    draw();
    (problems ? alarm : notes).scrollIntoView({ block: "nearest" });
  }

  onNewDeck = () => {
    form.listCards();
    update();
  };
  update();
  return dialog;
}

/** Hands the file to the browser, and gives its `name` and the `advice` on it. */
async function save(response) {
  const about = JSON.parse(response.headers.get("X-Cardgen-Download"));
  saveAs(about.name, await response.blob());
  return about;
}
