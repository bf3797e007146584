// What the pointer means: the part under it, the line that it snaps to, and the seam of a row that it drops into.

import { coversCard, frameOf, holds, poseOf, poseOfBox, posesOf, stopsOf } from "./poses.js";
import { design, isInLayout, isLayout, lineage } from "./state.js";

/** In points. */
const [SEAM_REACH, RIM] = [5, 8];

/** A shape is one thing, whatever it is drawn with. */
const isInShape = (part) => lineage(part.holder).some((it) => it.name === "svg" && !it.isRoot);
export const onStage = () => design.parts.filter((it) => it.boxes.length && !it.isRoot && !isInShape(it));

/** The smallest one there, since a frame or a border may lie over all the others. */
export function partAt(point, slack) {
  const hits = onStage().flatMap((part) =>
    posesOf(part)
      .filter((it) => holds(it, point, slack))
      .map((it) => ({ part, area: Math.round(it.width * it.height) })),
  );
  return hits.reverse().sort((one, other) => one.area - other.area)[0]?.part;
}

/** Gives a function that says how far some stops on an axis are from the nearest line, and where that is. */
export function snapper(moving, reach) {
  const others = onStage().filter(
    (it) => !lineage(it).includes(moving) && !(moving && isInLayout(moving) && lineage(moving).includes(it)),
  );
  const neighbours = others.flatMap(posesOf).filter((it) => !coversCard(it));
  const guides = [poseOfBox(design.safe), poseOfBox(design.view), ...neighbours];
  const lines = { x: guides.flatMap((it) => stopsOf(it, "x")), y: guides.flatMap((it) => stopsOf(it, "y")) };
  return (axis, stops) => {
    const near = lines[axis].flatMap((line) => stops.map((stop) => ({ axis, line, by: line - stop })));
    return near
      .filter(({ by }) => Math.abs(by) <= reach)
      .sort((one, other) => Math.abs(one.by) - Math.abs(other.by))[0];
  };
}

/**
 * Where a part would go in a row or a column: `{into, before, line, isPlain}`, or nothing outside them all.
 * It `isPlain` on a seam or in free room, where nothing else can be meant.
 */
export function seamAt(point, moving) {
  const isOver = (part) => {
    const it = poseOf(part);
    // The rim of an inner row belongs to the column around it.
    const along = part.children.length && isInLayout(part) && (part.holder.name === "row" ? "width" : "height");
    return holds(along ? { ...it, [along]: it[along] - 2 * Math.min(RIM, it[along] / 4) } : it, point);
  };
  const layouts = onStage().filter((it) => isLayout(it) && !lineage(it).includes(moving) && isOver(it));
  const into = layouts.at(-1);
  if (!into) return undefined;
  const [whole, [axis, cross, size, breadth]] = [
    poseOf(into),
    into.name === "row" ? ["x", "y", "width", "height"] : ["y", "x", "height", "width"],
  ];
  const own = (it) => frameOf(whole).inverse().transformPoint({ x: it.x, y: it.y })[axis];
  const spans = into.children
    .filter((it) => it.boxes.length)
    .map((part) => {
      const poses = posesOf(part);
      return { part, start: own(poses[0]) - poses[0][size] / 2, end: own(poses.at(-1)) + poses.at(-1)[size] / 2 };
    });
  const next = spans.find(({ start, end }) => own(point) < (start + end) / 2);
  const last = spans[(next ? spans.indexOf(next) : spans.length) - 1];
  const at = ((last?.end ?? next?.start ?? 0) + (next?.start ?? last?.end ?? 0)) / 2;
  const line = [-1, 1].map((sign) =>
    frameOf(whole).transformPoint({ [axis]: at, [cross]: (sign * whole[breadth]) / 2 }),
  );
  const isPlain = !spans.some(({ start, end }) => own(point) > start + SEAM_REACH && own(point) < end - SEAM_REACH);
  return { into, before: next?.part, line, isPlain };
}
