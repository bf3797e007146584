// What can be done to the selected part, with a button or with a key.

import { ARROWS } from "../../dom.js";
import { offerUndo } from "../store.js";
import { nameOf } from "./names.js";
import { boxIn, placing, poseOf, resized, spotOn } from "./poses.js";
import { change, fitsInLayout, handle, isInLayout, isLayout, root, select, selected } from "./state.js";

/** How far a copy lies from its original, in points. */
const COPY_OFFSET = 6;
/** The keys that wait to be sent. */
let nudges = null;

/** A part that leaves a row or a column goes on lying where it is. */
export function moving(part, into, before, pose = poseOf(part)) {
  const box = root().boxes.length ? boxIn(root(), pose ?? { ...poseOf(root()), width: 100, height: 20 }) : undefined;
  return { change: "move", into: into.key, before: before?.key, box };
}

export function reorder(by) {
  change((part) => {
    const siblings = part.holder?.children ?? [];
    const at = siblings.indexOf(part);
    return siblings[at + by] && moving(part, part.holder, siblings[at + (by < 0 ? -1 : 2)]);
  });
}

export function takeOut() {
  change((part) => {
    const [around, outside] = [part.holder, part.holder?.holder];
    return (
      isInLayout(part) &&
      moving(
        part,
        isLayout(outside) ? outside : root(),
        isLayout(outside) ? outside.children[outside.children.indexOf(around) + 1] : undefined,
      )
    );
  });
}

/** Into the row or column that comes before it. */
export function putIn() {
  change((part) => {
    const into = part.holder?.children.slice(0, part.holder.children.indexOf(part)).findLast(isLayout);
    return into && fitsInLayout(part) && moving(part, into);
  });
}

export function duplicate() {
  nudges = null;
  change((part) => {
    const it = !isInLayout(part) && poseOf(part);
    return { change: "duplicate", ...(it && placing(part, { ...it, x: it.x + COPY_OFFSET, y: it.y + COPY_OFFSET })) };
  });
}

export async function remove() {
  const part = selected();
  const removing = change({ change: "remove" });
  select(null);
  const answer = await removing;
  if (answer) offerUndo(answer, `Deleted ${nameOf(part)}`);
}

/** `alter` gives the new pose for the old one. */
export const place = (alter) =>
  change((part) => part.boxes.length && { change: "place", ...placing(part, alter(poseOf(part))) });

/** A key that is held down sends one change at a time, with all that has gathered. */
function nudge(alter) {
  if (nudges?.handle === handle) return nudges.alters.push(alter);
  const own = (nudges = { handle, alters: [alter] });
  const close = () => (own.handle = null);
  return place((pose) => {
    close();
    return own.alters.reduce((it, next) => next(it), pose);
  }).then(close);
}

/** The keys that work both on the card and in the list of layers. Gives whether it was one. */
export function onCommonKey({ key, ctrlKey, metaKey, repeat }) {
  const part = selected();
  if (!part || part.isRoot) return false;
  if (key === "Delete" || key === "Backspace") return repeat || Boolean(remove());
  if (key.toLowerCase() === "d" && (ctrlKey || metaKey)) duplicate();
  else if (key === "Escape") select(part.holder?.isRoot ? null : part.holder);
  else if (key === "Enter") document.querySelector(".properties :is(textarea, input, select)")?.focus();
  else return false;
  return true;
}

export function onStageKey({ key, shiftKey, altKey }) {
  const [part, step] = [selected(), shiftKey ? 10 : 1];
  const [across, down] = ARROWS[key] ?? [];
  const turn = { "[": -1, "]": 1, "{": -15, "}": 15 }[key];
  if (!part || part.isRoot || !(ARROWS[key] || turn)) return false;
  if (turn) nudge((it) => ({ ...it, turn: it.turn + turn }));
  else if (altKey)
    nudge((it) =>
      resized(
        it,
        1,
        1,
        spotOn({ ...it, width: it.width + 2 * across * step, height: it.height + 2 * down * step }, 1, 1),
      ),
    );
  else if (isInLayout(part)) reorder(across + down);
  else nudge((it) => ({ ...it, x: it.x + across * step, y: it.y + down * step }));
  return true;
}
