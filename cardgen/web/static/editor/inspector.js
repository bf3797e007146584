// The form beside a card in the large view.

import { byId, capital, counted, el, once, prose, show, showRows } from "../dom.js";
import { addFormat } from "../faces.js";
import { onLarge, showOnEasel } from "../large.js";
import { deck, go, openCard } from "../main.js";
import { problem } from "../problems.js";
import { showAim } from "./art.js";
import { cardField } from "./card-field.js";
import { askFor } from "./dialogs.js";
import { onSaved } from "./drafts.js";
import { looksOf } from "./looks.js";
import { act, actAndTell, complain, onStore, part, refresh, want } from "./store.js";
import { fieldName } from "./values.js";

const [notices, renaming, looks, actions] = ["div.notices-of-card", "div", "div.looks", "div.group.card-actions"].map(
  (name) => el(name),
);
let fields = el("div.fields");
const panel = el("div", { id: "form", hidden: "" }, actions, notices, fields, renaming, looks);
byId("details").after(panel);

/** The card in view, as the server last described it. */
export let form = null;
let wanted = null;
let isNew = false;
/** The fields that it has had. They stay, although a half-typed value may break its template. */
let known = new Map();

want("form", () => wanted);

onLarge((item) => {
  const isCard = Boolean(item.fields) && (!deck.stale || item.id === wanted);
  [panel.hidden, byId("details").hidden] = [!isCard, isCard];
  if (item.id !== wanted) turnTo(isCard ? item : null);
  return isCard;
});
byId("large").addEventListener("close", () => byId("large").open || turnTo(null));

function turnTo(item) {
  [wanted, form, known, panel.inert] = [item?.id ?? null, null, new Map(), true];
  showAim(null);
  renaming.replaceChildren();
  if (!item) return;
  showOnEasel(item);
  refresh();
}

onStore(() => {
  const news = part("form");
  if (!wanted || !(news ?? form)) return;
  if (!form) fields.replaceWith((fields = el("div.fields")));
  [form, panel.inert] = [news ?? form, false];
  addFormat(form.format.key, form.format);
  const sides = form.faces.map((key, at) => ({ key, label: `${at ? "Back" : "Front"} of ${form.title}` }));
  showOnEasel({ title: form.title, sides, format: form.format.key });
  showFields();
  showAim(form);
  const isGone = !news && !deck.stale && !deck.byId.has(form.id);
  show(actions, [Boolean(form.fixed), form.kind, deck.kinds], cardActions);
  show(
    notices,
    [isGone, form.id, form.fixed, form.inLoop, form.isInFolder, form.together, form.place, form.problems],
    () => cardNotices(isGone),
  );
  show(looks, [form.looks, form.kind], () => looksOf(() => form));
  if (isNew) fields.querySelector("input, textarea")?.select();
  isNew = false;
});

function showFields() {
  for (const [name, field] of known) known.set(name, { ...field, value: "", giver: "nothing", problems: [] });
  for (const field of form.fields) known.set(field.name, field);
  const now = new Set(form.fields.map((field) => field.name));
  const inView = [...known.values()].filter((field) => now.has(field.name) || !field.translates);
  showRows(
    fields,
    inView.map((field) => [field.name, [form, field]]),
    (_, [, field]) => cardField(form, field),
  );
}

onSaved(({ renamed }, { address }) => {
  if (address.cards?.[0] !== wanted || !["title", "name"].includes(address.field)) return;
  renaming.replaceChildren(...(renamed ? [renameOffer(renamed, renaming)] : []));
  fields.querySelector(`[data-field=${address.field}] .source`)?.after(renaming);
});

/** Its pictures and its tests have followed already. */
export function renameOffer([old, now, times], holder) {
  const onclick = async () => (await act({ do: "reword", old, new: now })) && holder.replaceChildren();
  const told = el(
    "p",
    "The words ",
    el("q", old),
    ` still stand ${times === 1 ? "once" : `${times} times`} on cards, in the rules or in the rulebook.`,
  );
  return el(
    "div.notice.renaming",
    told,
    el("button", { onclick, onmousedown: (event) => event.preventDefault() }, "Rename them too"),
  );
}

function cardNotices(isGone) {
  const place = el("span.place", form.place);
  const writeOut = () => act({ do: "write-out", card: form.id });
  return [
    isGone &&
      el(
        "p.notice.bad",
        "This card is no longer in the deck. What you type is kept, and is saved if the card comes back.",
      ),
    form.fixed &&
      el(
        "div.notice",
        el(
          "p",
          prose(`${capital(form.fixed)}. `),
          !form.isTable && !form.isGenerated && ["Its own values are at ", place],
        ),
        form.isTable && el("button", { onclick: once(convert) }, "Turn it into CSV"),
        form.isGenerated && el("button", { onclick: () => go("game/kinds") }, "Open the kinds"),
      ),
    form.isInFolder &&
      el(
        "p.notice",
        "This card is a picture in a folder. With your first change, the deck file gets a list of that folder's cards, and pictures that are put there later are no longer cards by themselves.",
      ),
    form.inLoop &&
      el(
        "div.notice",
        el(
          "p",
          `A loop makes ${counted(form.together, "card")} like this, at `,
          place,
          ". A change here is for all of them.",
        ),
        el(
          "button",
          { onclick: once(writeOut), title: "Writes the loop out as single cards" },
          "Change only this card",
        ),
      ),
    form.problems.map((it) => problem(it)),
  ];
}

export async function convert() {
  await actAndTell(
    { do: "to-csv" },
    ({ written }) => `The cards are now in ${written.join(", ")}. The old file is still there, and is no longer read.`,
  );
}

function cardActions() {
  const button = (label, action, title = label) => el("button", { onclick: action, title, "aria-label": title }, label);
  const move = (by) => {
    const beside = deck.cards[deck.cards.indexOf(deck.byId.get(form.id)) + by];
    if (beside) act({ do: "move", card: form.id, to: beside.id });
  };
  const addField = async () => {
    const { id, inLoop } = form;
    const field = fieldName(await askFor("Add a field", "Its name, such as armour", "Add"));
    const values = [{ card: id, field, value: "?", scope: inLoop ? "loop" : "card" }];
    if (["kind", "id", "template", "back", "card"].includes(field))
      return complain([{ message: `\`${field}\` cannot be a field's name`, hint: "Type another." }]);
    const isThere = field && (known.has(field) || (await act({ do: "set", values })));
    return isThere && fields.querySelector(`[data-field="${CSS.escape(field)}"] :is(input, textarea)`)?.select();
  };
  return (
    !form.fixed && [
      button(
        "Duplicate",
        once(() => open(act({ do: "duplicate", card: form.id }))),
      ),
      button(
        "Delete",
        once(() => remove([form])),
      ),
      el(
        "span.segments",
        button("←", () => move(-1), "Move earlier"),
        button("→", () => move(1), "Move later"),
      ),
      button("Add a field", addField),
      kindChoice(form.kind, () => [form]),
    ]
  );
}

/** A menu that moves some `cards` to another kind. */
export function kindChoice(now, cards) {
  const options = [
    !now && el("option", { value: "" }, "Move to the kind…"),
    deck.kinds.map((kind) => el("option", { value: kind }, kind)),
  ];
  const onchange = ({ target }) => {
    const kind = target.value;
    target.value = now;
    actAndTell({ do: "change-kind", cards: cards().map((card) => card.id), kind }, `Moved to the kind ${kind}`);
  };
  return (
    deck.kinds.length > 1 &&
    Object.assign(el("select", { "aria-label": "Its kind", title: "Its kind", onchange }, options), { value: now })
  );
}

/** The large view closes, so that a second click finds no other card to delete. */
export function remove(cards) {
  byId("large").close();
  const told = `Deleted ${cards.length === 1 ? cards[0].title : counted(cards.length, "card")}`;
  return actAndTell({ do: "delete", cards: cards.map((card) => card.id) }, ({ isMentioned }) =>
    isMentioned ? `${told}. The rulebook, a rule or another card still names it.` : told,
  );
}

/** Shows the card that a change has added, with its first field ready to be typed over. */
export async function open(change) {
  const [added] = (await change)?.added ?? [];
  if (!deck.byId.has(added)) return;
  openCard(added);
  isNew = true;
}
