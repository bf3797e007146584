// The print dialog: the files of `build` beside their settings, the exports, and calibration.

import { byId, el, saveAs, setText, show } from "../../dom.js";
import { request } from "../../feed.js";
import { deck, onDeck } from "../../main.js";
import { openDialog } from "../dialogs.js";
import { actAndTell, complain, get, send, store } from "../store.js";
import { calibration } from "./calibration.js";
import { printForm } from "./form.js";
import * as views from "./views.js";

const [BUILD, CALIBRATE] = ["build", "calibrate"];
const HOME_PAPERS = ["letter", "a4"];
/** What the user chose for each job, and the last export. */
const kept = { jobs: {}, target: "box" };
let isOpen = false;
let onNewDeck = null;

// It keeps the id, by which the key P finds it.
byId("cards-pdf").replaceWith(
  el(
    "button.primary",
    { id: "cards-pdf", title: "Print the cards, or download other files (P)", onclick: open },
    "Print…",
  ),
);
document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "p" || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  event.preventDefault();
  open();
});
onDeck(({ before }) => before !== deck && onNewDeck?.());

async function open() {
  if (isOpen || !deck) return;
  isOpen = true;
  await send(() => null); // What was typed last is saved first.
  const { answer, problems } = await get("print/options");
  if (problems) {
    isOpen = false;
    return complain(problems);
  }
  printDialog(answer).addEventListener("close", () => ([isOpen, onNewDeck] = [false, null]));
}

function printDialog(offer) {
  let [job, form, force] = [];
  let [turn, isPlanning] = [0, false];
  /** A `plan`, its `problems`, or what the user has `yet` to do. Also what came of the last click: `made`, `failed` or `noted`. */
  let state = {};
  const settings = () => JSON.stringify({ ...form.read().given, ...(force && { force }) });

  const tabs = Object.entries({
    "Print at home": () => BUILD,
    "Other files": () => kept.target,
    "Line up the backs": () => CALIBRATE,
  }).map(([label, jobOf]) => ({ jobOf, button: el("button", { onclick: () => choose(jobOf()) }, label) }));
  const exports = views.exportChoices(offer.exports, kept.target, (target) => choose((kept.target = target)));
  const measuring = calibration((button, query) => fetchFile(button, "test_sheet", query), settings, reloadOffer);
  const [alarm, notes, files, pages] = [
    el("div", { role: "alert" }),
    el("div", { role: "status" }),
    el("div"),
    el("div"),
  ];
  const view = el(
    "div.print-view",
    { tabindex: 0, role: "group", "aria-label": "What you will get" },
    exports,
    alarm,
    notes,
    measuring,
    files,
    pages,
  );
  const [summary, controls] = [el("h3.print-summary", { role: "status" }), el("div.print-settings")];
  const main = el("button.primary", {
    autofocus: "",
    onclick: () => (state.plan?.files.length === 0 ? answer("pulled") : download(main)),
  });
  const foot = el("div.print-foot", summary, main);
  const dialog = openDialog("print", "Print", view, controls, foot);
  dialog.querySelector("h2").after(
    el(
      "span.segments",
      tabs.map(({ button }) => button),
    ),
  );
  for (const name of ["dragover", "drop"]) {
    dialog.addEventListener(name, (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (name === "drop") form.takeFile?.(event.dataTransfer.files[0]);
    });
  }

  function choose(next) {
    if (next === job) return;
    [job, state, force] = [next, {}, false];
    form = printForm(job, offer, (kept.jobs[job] ??= { values: {}, picked: new Set() }), onChange);
    controls.replaceChildren(...form.parts);
    update();
  }

  /** What was taken out for the last patch is no part of the next one. */
  function onChange() {
    state.noted &&= { isNo: state.noted.isNo };
    update();
  }

  async function reloadOffer() {
    Object.assign(offer, (await get("print/options")).answer);
  }

  /** Asks for one plan at a time, and shows only that of the latest settings. */
  async function update() {
    const mine = ++turn;
    const { yet } = form.read();
    const needsPlan = job !== CALIBRATE && !yet;
    form.show();
    state = { noted: state.noted, ...(needsPlan ? { plan: state.plan, problems: state.problems } : { yet }) };
    dialog.classList.toggle("planning", needsPlan);
    draw();
    if (!needsPlan || isPlanning) return;
    isPlanning = true;
    const { answer: plan, problems } = await get("print/plan", { job }, settings());
    isPlanning = false;
    if (!dialog.open) return;
    if (mine !== turn) return update();
    state = { ...state, plan, problems: plan?.refused ? plan.problems : problems };
    dialog.classList.remove("planning");
    draw();
    if (state.problems || plan?.patch) view.scrollTo(0, 0);
  }

  function draw() {
    const { plan, problems, yet, made, failed, noted } = state;
    const isBuild = job === BUILD;
    for (const { button, jobOf } of tabs) button.ariaPressed = jobOf() === job;
    [exports.hidden, measuring.hidden, foot.hidden] = [
      isBuild || job === CALIBRATE,
      job !== CALIBRATE,
      job === CALIBRATE,
    ];
    const anyway = el("button", { onclick: goOnAnyway }, isBuild ? "Print anyway" : "Download anyway");
    const refused = problems ?? failed;
    show(alarm, [refused, job, deck.problems], () => refused && views.refusal(refused, offer.forcible, force, anyway));
    const asking = isBuild && offer.unconfirmed;
    // Once a patch is noted, the new plan has nothing to take out, but the old cards may still be in the box.
    const patch = noted?.patch ?? plan?.patch;
    const pulled = !patch?.pull.length && (asking || noted || {}).pulled;
    show(notes, [made, asking, noted, patch, plan?.problems, !problems], () => [
      asking ? views.didYouPrint(asking, answer) : noted && views.noted(noted.isNo, () => answer("undo")),
      pulled?.length > 0 && views.pulledInWords(pulled),
      made && views.downloaded(made),
      patch && !pulled?.length && views.patchNotes(patch),
      plan && !problems && views.warnings(plan),
    ]);
    show(
      files,
      [plan?.files, plan?.rules, plan?.language, !problems],
      () => plan && views.files(plan, isBuild && !problems && download),
    );
    show(pages, [plan?.pages, yet], () => (plan ? views.sheets(plan) : yet && el("p.empty", yet)));
    const waiting = problems ? "Nothing to print yet" : (yet ?? "Laying out the sheets…");
    setText(summary, isBuild ? (plan ? views.summary(plan) : waiting) : (yet ?? offer.exports[job]?.join(". ") ?? ""));
    const count = plan?.files.length ?? 1;
    const onlyPulls = isBuild && !count && plan.patch.pull.length > 0;
    setText(
      main,
      !isBuild
        ? "Download"
        : onlyPulls
          ? "They are out of the box"
          : `Download the ${count > 1 ? `${count} PDFs` : "PDF"}`,
    );
    main.ariaDisabled = Boolean(yet || problems || (!count && !onlyPulls));
  }

  async function goOnAnyway() {
    [force, state.problems] = [true, undefined];
    main.focus();
    await update();
    download(main);
  }

  /** `pulled` says yes for a patch that has nothing to print. */
  async function answer(word) {
    if (word === "pulled" && main.ariaDisabled === "true") return;
    const { answer: boxes, problems } = await (word === "pulled"
      ? get("print/pulled", {}, settings())
      : get("print/printed", {}, JSON.stringify({ answer: word, key: offer.unconfirmed?.key })));
    const noted = {
      yes: { patch: state.plan?.patch, pulled: offer.unconfirmed?.pulled },
      pulled: {},
      no: { isNo: true },
    }[word];
    state = { ...state, failed: problems, noted: boxes && noted };
    if (!boxes) return reloadOffer().then(draw);
    Object.assign(offer, { damage: undefined }, boxes);
    if (state.noted && word !== "no") kept.jobs[BUILD].earlier = null;
    main.focus();
    return update();
  }

  /** Of a build, these files or else all its cards. */
  async function download(button, chosen) {
    if (button.hasAttribute("aria-busy") || form.read().yet) return;
    // What is on show may be of the settings before.
    button.setAttribute("aria-busy", true);
    while (dialog.open && dialog.classList.contains("planning"))
      await new Promise((resolve) => setTimeout(resolve, 30));
    button.removeAttribute("aria-busy");
    if (!dialog.open || !state.plan || state.problems) return (alarm.querySelector("button, a") ?? view).focus();
    if (job !== BUILD) return fetchFile(button, "download", { job });
    for (const { name } of chosen ?? state.plan.files)
      if (!(await fetchFile(button, "download", { job: BUILD, file: name }))) break;
    await reloadOffer();
    if (state.made) keepPaper();
    state = {
      ...state,
      made: offer.unconfirmed?.files.includes(state.made?.name) ? undefined : state.made,
      noted: false,
    };
    draw();
    return view.scrollTo(0, 0);
  }

  /** A printer is fed one of these two, so the next print must not go back to the other. */
  function keepPaper() {
    const [{ paper }, { usual, choices }] = [kept.jobs[BUILD].values, offer.jobs[BUILD].paper];
    if (!store.state.hasDeckFile || !HOME_PAPERS.includes(paper) || !usual || paper === usual) return;
    actAndTell(
      { do: "setting", path: ["print", "paper"], value: paper },
      `${new Map(choices).get(paper)} is now this deck's paper.`,
    );
  }

  /** Hands the file to the browser. A failure is told, and the button can be tried again. */
  async function fetchFile(button, path, query) {
    const asked = job;
    button.setAttribute("aria-busy", true);
    const { response, problems } = await request(`print/${path}`, query, settings());
    const file = await response?.blob().catch(() => null);
    button.removeAttribute("aria-busy");
    const made = file && JSON.parse(response.headers.get("X-Cardgen-Download"));
    if (made) saveAs(made.name, file);
    if (job !== asked) return false;
    state = {
      ...state,
      made,
      failed: made ? undefined : (problems ?? [{ severity: "error", message: "the download broke off" }]),
    };
    draw();
    (made ? notes : alarm).scrollIntoView({ block: "nearest" });
    return Boolean(made);
  }

  onNewDeck = () => {
    form.listCards();
    onChange();
  };
  // The language starts as the one in view.
  for (const { values } of Object.values(kept.jobs)) delete values.lang;
  choose(BUILD);
  return dialog;
}
