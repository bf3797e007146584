// Ties the page together: news from the server and the user's choices go in, and the views are brought up to date.

import { byId, counted, el, number, prose, setText, show } from "./dom.js";
import { offerDownloads } from "./download.js";
import { setFormats, setRun } from "./faces.js";
import { follow } from "./feed.js";
import { Gallery } from "./gallery.js";
import { backItems, cardItem, changedCards, matching, pageItems, prepare } from "./items.js";
import { listenForKeys } from "./keys.js";
import { openLarge, refreshLarge } from "./large.js";
import { showOdds } from "./odds.js";
import { noteNewErrors, showAlarm, showChecks } from "./problems.js";
import { onSetting, set, settings } from "./settings.js";
import { toast } from "./toast.js";

const VIEWS = { cards: showCards, sheets: showSheets, checks() {}, odds: () => showOdds(deck) };
const [search, kind] = [byId("search"), byId("kind")];
export const fronts = gallery("fronts", findCard);
const [backs, pages] = [gallery("backs"), gallery("pages")];
const scrolled = {};
const listeners = [];
export let deck = null;
let view = "";
let link = "live";
let edits = 0;

/** `listener` gets the server's news before the views do: how many `edits` it shows, and the deck `before` it. */
export function onDeck(listener) {
  listeners.push(listener);
  if (deck) queueMicrotask(() => listener({ edits, before: deck }));
}

/** Adds a tab after the one called `after`, and gives its empty section. */
export function addView(name, label, after, showView) {
  const section = el("section", { id: `view-${name}`, "aria-label": label, hidden: "" });
  document.querySelector("main").append(section);
  document.querySelector(`nav [href="#${after}"]`).after(el("a", { href: `#${name}` }, label));
  VIEWS[name] = showView;
  queueMicrotask(route);
  return section;
}

function gallery(id, find) {
  const source = { list: () => made.items, find, onClose: (last) => made.focus(last) };
  const made = new Gallery(byId(id), (item) => openLarge(source, item, deck));
  return made;
}

function findCard(id) {
  return deck.byId.has(id) && cardItem(deck.byId.get(id), deck);
}

/** From a link, so the card may be one that the search leaves out. */
export function openCard(id) {
  const list = () => deck.cards.map((card) => cardItem(card, deck));
  openLarge({ list, onClose: (last) => view === "cards" && fronts.tiles.has(last) && fronts.focus(last) }, id, deck);
}

function showCards() {
  const troubled = deck.cards.some((card) => card.problems.length);
  const cards = matching(deck.cards, search.value).filter(
    (card) => (!kind.value || card.kind === kind.value) && (!settings.troubled || !troubled || card.problems.length),
  );
  fronts.show(cards.map((card) => cardItem(card, deck, settings.backs)));
  backs.show(settings.backs ? [] : backItems(cards, deck));
  document.querySelector("[data-toggle=troubled]").hidden = !troubled;
  byId("shared").hidden = !backs.items.length;
  byId("no-cards").hidden = cards.length > 0;
  setText(byId("no-cards"), deck.cards.length ? "No card matches." : "The cards will appear here once the deck loads.");
  setText(
    byId("found"),
    cards.length < deck.cards.length ? `${number(cards.length)} of ${number(deck.cards.length)}` : "",
  );
}

function showSheets() {
  pages.show(pageItems(deck));
  byId("no-pages").hidden = deck.pages.length > 0;
  show(byId("advice"), deck.advice, () => prose(deck.advice));
}

function showKinds() {
  const copies = new Map(deck.kinds.map((name) => [name, 0]));
  for (const card of deck.cards) copies.set(card.kind, copies.get(card.kind) + card.count);
  const chosen = copies.size > 1 && copies.has(settings.kind) ? settings.kind : "";
  show(kind, [...copies], () => [
    el("option", { value: "" }, "All kinds"),
    [...copies].map(([name, n]) => el("option", { value: name }, `${name} (${number(n)})`)),
  ]);
  kind.value = chosen;
  kind.hidden = copies.size < 2;
}

function refresh() {
  if (!deck) return;
  showAlarm(byId("alarm"), deck);
  VIEWS[view]();
  refreshLarge(deck);
}

function take(news) {
  const before = deck;
  deck = prepare(news);
  noteNewErrors(deck, before);
  document.title = `${deck.errors.length ? "Error: " : ""}${deck.name} - cardgen`;
  setText(byId("name"), deck.name);
  setText(byId("summary"), deck.summary);
  setFormats(deck.formats);
  showKinds();
  showChecks(deck);
  if (!document.body.classList.contains("editing")) offerDownloads(deck);
  for (const listener of listeners) listener({ edits, before });
  refresh();
  if (before?.cards.length && !document.body.classList.contains("editing")) announce(changedCards(deck, before));
}

function announce(changed) {
  if (!changed.length) return;
  for (const card of changed) fronts.flash(card.id);
  const what = changed.length === 1 ? changed[0].title : counted(changed.length, "card");
  toast([el("span", `Redrew ${what}`), el("button", { "data-card": changed[0].id }, "Show")]);
}

function onNews({ run, progress, edits: shown, deck: news }) {
  setRun(run);
  const [done, steps] = progress ?? [];
  const doing = progress && `Drawing ${number(done)} of ${number(steps)}`;
  Object.assign(byId("progress"), { hidden: !progress, max: steps ?? 1, value: done ?? 0 });
  setText(byId("link"), doing || "Live");
  if (doing && !deck) setText(byId("no-cards"), `${doing} cards…`);
  edits = shown;
  if (news) return take(news);
  if (!deck || progress) return;
  for (const listener of listeners) listener({ edits, before: deck });
  refresh();
}

function onLink(now) {
  if (now === link) return;
  link = now;
  const [there, isEditor] = [link === "live", document.body.classList.contains("editing")];
  const [headline, advice] =
    link === "replaced"
      ? [
          "cardgen was started again, and this tab cannot follow.",
          "Go on in the tab that it opened, or at the address that it printed.",
        ]
      : [
          `The ${isEditor ? "editor" : "preview"} has stopped.`,
          "Start cardgen again, and open the address that it prints.",
        ];
  for (const notice of document.querySelectorAll("[data-offline]")) {
    notice.hidden = there;
    notice.replaceChildren(
      el("strong", headline),
      ...prose(` ${advice}${isEditor ? " What you have typed goes along." : ""}`),
    );
  }
  document.body.classList.toggle("stopped", !there);
  setText(byId("link"), there ? "Live" : "Stopped");
  if (!there) byId("progress").hidden = true;
  // Pictures that failed meanwhile are asked for again, once the news is in.
  if (there) queueMicrotask(refresh);
}

function route() {
  const [name] = location.hash.slice(1).split("/");
  const wanted = Object.hasOwn(VIEWS, name) ? name : "cards";
  if (wanted === view) return refresh();
  scrolled[view] = scrollY;
  view = document.body.dataset.view = byId("tools").dataset.view = wanted;
  for (const name of Object.keys(VIEWS)) {
    byId(`view-${name}`).hidden = name !== view;
    document.querySelector(`nav [href="#${name}"]`).setAttribute("aria-current", name === view ? "page" : "false");
  }
  byId("large").close();
  refresh();
  scrollTo(0, scrolled[view] ?? 0);
}

export function go(name) {
  location.hash = name;
  route();
}

function filtered({ target }) {
  set(target.id, target.value);
  refresh();
  scrollTo(0, 0);
}

search.value = settings.search;
search.addEventListener("input", filtered);
kind.addEventListener("change", filtered);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  fronts.focus(fronts.items[0]?.id);
});
document.addEventListener("keydown", (event) => {
  if (event.target !== document.body || !/^Arrow(Left|Right)$/.test(event.key) || event.altKey || event.metaKey) return;
  ({ cards: fronts, sheets: pages })[view]?.focus();
});
document.addEventListener("click", ({ target }) => {
  if (target.dataset?.card) openCard(target.dataset.card);
  if (!target.matches("[data-dismiss]")) return;
  deck.unseen = [];
  // Not at once, since a link that has left the page is not followed.
  setTimeout(refresh);
});
onSetting((name) => (name === "backs" || name === "troubled") && refresh());
addEventListener("hashchange", route);
// What the keyboard moves to must not come to rest under the header.
new ResizeObserver(([{ contentRect }]) => {
  document.documentElement.style.setProperty("--header", `${contentRect.height}px`);
}).observe(document.querySelector("header"));

listenForKeys({
  go,
  search() {
    go("cards");
    search.focus();
    search.select();
  },
});
route();
follow(onNews, onLink);
