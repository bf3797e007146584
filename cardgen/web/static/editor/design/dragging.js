// Selecting, moving, sizing and turning a part on the card with the pointer.

import { partAt, seamAt, snapper } from "./aiming.js";
import { moving, onCommonKey, onStageKey } from "./commands.js";
import { coversCard, facing, holds, placing, poseOf, posesOf, resized, spotOn, stopsOf } from "./poses.js";
import { board, clearDrag, endDrag, pixel, pointOf, showDrag, showHover } from "./stage.js";
import { change, design, fitsInLayout, isInLayout, lineage, root, select, selected } from "./state.js";

/** In pixels. */
const [SLIP, SNAP_REACH, SLACK] = [3, 6, 3];
const TURN_STEP = 15;
let isSaving = false;

/**
 * Follows the pointer from a `pointerdown`. `onMove` starts once it has gone a few pixels. `onEnd` gets what that
 * gave last, which is nothing after a click. Esc gives up.
 */
export function follow(start, onMove, onEnd, onCancel = clearDrag) {
  const over = new AbortController();
  const on = (name, listener) => addEventListener(name, listener, { signal: over.signal, capture: true });
  let [hasMoved, last] = [false, undefined];
  const cancel = (event) => {
    event.stopPropagation();
    over.abort();
    onCancel();
  };
  on("pointermove", (event) => {
    hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLIP;
    if (hasMoved) last = onMove(event) ?? null;
  });
  on("pointerup", () => {
    over.abort();
    onEnd(last);
  });
  on("pointercancel", cancel);
  on("keydown", (event) => event.key === "Escape" && cancel(event));
}

/** The pose, moved on to the nearest lines, or else by whole points. */
export function snapped(pose, snap, { altKey }) {
  const snaps = altKey ? [] : ["x", "y"].map((axis) => snap(axis, stopsOf(pose, axis)));
  const [x, y] = ["x", "y"].map((axis, at) => {
    const [start] = stopsOf(pose, axis);
    return pose[axis] + (snaps[at]?.by ?? (altKey ? 0 : Math.round(start) - start));
  });
  return { to: { ...pose, x, y }, snaps: snaps.filter(Boolean) };
}

function mover(part, start) {
  const [from, snap] = [poseOf(part), snapper(part, SNAP_REACH * pixel())];
  const canEnter = fitsInLayout(part) && part.isWhole;
  return (event) => {
    const [point, isSwitched] = [pointOf(event), event.ctrlKey || event.metaKey];
    const loose = { ...from, x: from.x + point.x - start.x, y: from.y + point.y - start.y };
    const seam = canEnter && seamAt(point, part);
    const joinsAnyway = isInLayout(part) || (seam && !seam.into.children.length);
    const words = seam
      ? `Hold Ctrl to ${joinsAnyway ? "place it freely" : `put it in the ${seam.into.name}`}.`
      : "Hold Alt to move it without snapping.";
    if (seam && joinsAnyway !== isSwitched)
      return { from, to: loose, seam, words, asked: moving(part, seam.into, seam.before) };
    const { to, snaps } = snapped(loose, snap, event);
    return {
      from,
      to,
      snaps,
      words,
      asked: isInLayout(part) ? moving(part, root(), undefined, to) : { change: "place", ...placing(part, to) },
    };
  };
}

function sizer(part, start, across, down) {
  const [from, snap] = [poseOf(part), snapper(part, SNAP_REACH * pixel())];
  const isRound = part.values.radius === "999" && Math.abs(from.width - from.height) < 0.1;
  const keepsShape = isRound || ["svg", "circle"].includes(part.name) || (part.name === "image" && !part.values.fit);
  const grip = spotOn(from, across, down);
  return (event) => {
    const [point, snaps] = [pointOf(event), []];
    for (const [axis, sign] of [
      ["x", across],
      ["y", down],
    ]) {
      point[axis] += grip[axis] - start[axis];
      const near = sign && !from.turn && !event.altKey && snap(axis, [point[axis]]);
      if (near) snaps.push(near);
      if (!event.altKey) point[axis] = near ? near.line : Math.round(point[axis]);
    }
    const to = resized(from, across, down, point, keepsShape !== event.shiftKey);
    const words = across && down ? `Hold Shift to ${keepsShape ? "change" : "keep"} its shape.` : "";
    // Words are set anew and not stretched, so their old picture would mislead.
    const stretches =
      ["svg", "path", "g"].includes(part.name) || (keepsShape && across && down && part.name === "image");
    return { from: stretches && from, to, snaps, words, asked: { change: "place", ...placing(part, to) } };
  };
}

function turner(part) {
  const from = poseOf(part);
  return (event) => {
    const step = event.altKey ? 1 : TURN_STEP;
    const to = { ...from, turn: Math.round(facing(from, pointOf(event)) / step) * step };
    return {
      from,
      to,
      words: `${to.turn}°. Hold Alt for any angle.`,
      asked: { change: "place", ...placing(part, to) },
    };
  };
}

/** A selected row is dragged by any of its parts, and so is one that has no other. A background must be selected first. */
function partToDrag(hit, point) {
  const now = selected();
  if (now && !now.isRoot && lineage(hit).includes(now) && posesOf(now).some((it) => holds(it, point, SLACK * pixel())))
    hit = now;
  else if (!hit || coversCard(poseOf(hit))) return undefined;
  return lineage(hit).find((it) => !isInLayout(it) || it.holder.children.length > 1);
}

board.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  const [start, { grip }] = [pointOf(event), event.target.dataset];
  const hit = partAt(start, SLACK * pixel());
  const part = grip ? selected() : partToDrag(hit, start);
  const aim =
    part &&
    !isSaving &&
    (!grip ? mover(part, start) : grip === "turn" ? turner(part) : sizer(part, start, ...grip.split(" ").map(Number)));
  const onMove = (moved) => {
    if (!aim) return null;
    select(part);
    const now = aim(moved);
    showDrag(now);
    return now;
  };
  follow(event, onMove, async (last) => {
    if (!last) return grip || select(hit);
    isSaving = true;
    await change(last.asked);
    isSaving = false;
    return endDrag();
  });
});
board.addEventListener(
  "pointermove",
  (event) =>
    design && showHover(!event.buttons && !event.target.dataset.grip && partAt(pointOf(event), SLACK * pixel())),
);
board.addEventListener("pointerleave", () => showHover(null));
board.addEventListener("dblclick", () => document.querySelector(".properties textarea")?.select());
board.addEventListener("keydown", (event) => (onCommonKey(event) || onStageKey(event)) && event.preventDefault());
