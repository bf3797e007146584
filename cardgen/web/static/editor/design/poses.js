// Where a part lies on the card. A pose is its middle, its size and its turn, in points and degrees.

import { design, root } from "./state.js";

const degrees = (radians) => (radians * 180) / Math.PI;

/** One for each time that the part is drawn. */
export const posesOf = (part) => part.boxes.map(([box, numbers]) => pose(box, new DOMMatrix(numbers)));
export const poseOf = (part) => posesOf(part)[0];

function pose([left, top, width, height], matrix) {
  const { x, y } = matrix.transformPoint({ x: left + width / 2, y: top + height / 2 });
  const { a, b, c, d } = matrix;
  return { x, y, width: width * Math.hypot(a, b), height: height * Math.hypot(c, d), turn: degrees(Math.atan2(b, a)) };
}

export const poseOfBox = (box) => pose(box, new DOMMatrix());

/** A pose as a box in the units of `part`. */
export function boxIn(part, { x, y, width, height }) {
  const matrix = new DOMMatrix(part.boxes[0][1]);
  const middle = matrix.inverse().transformPoint({ x, y });
  const size = [width / Math.hypot(matrix.a, matrix.b), height / Math.hypot(matrix.c, matrix.d)];
  return [middle.x - size[0] / 2, middle.y - size[1] / 2, ...size];
}

/** What to ask, so that a part comes to lie in this pose. */
export function placing(part, to) {
  const [was, [a, b, c, d]] = part.boxes[0];
  return { was, box: boxIn(part, to), turn: (to.turn - poseOf(part).turn) * Math.sign(a * d - b * c) };
}

/** The size of one of the template's own units, in points. */
export const unit = () => root()?.boxes[0]?.[1][0] ?? 1;

/** From a pose's own axes, which start in its middle, to the card's. */
export const frameOf = ({ x, y, turn }) => new DOMMatrix().translate(x, y).rotate(turn);

/** `across` and `down` are -1, 0 or 1. */
export const spotOn = (it, across, down) =>
  frameOf(it).transformPoint({ x: (across * it.width) / 2, y: (down * it.height) / 2 });

export const cornersOf = (it) =>
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map((signs) => spotOn(it, ...signs));

export function holds(it, point, slack = 0) {
  const { x, y } = frameOf(it).inverse().transformPoint(point);
  return Math.abs(x) <= it.width / 2 + slack && Math.abs(y) <= it.height / 2 + slack;
}

/** Its start, its middle and its end on the axis `x` or `y`. */
export function stopsOf(it, axis) {
  const all = cornersOf(it).map((corner) => corner[axis]);
  return [Math.min(...all), it[axis], Math.max(...all)];
}

export const coversCard = (it) => it.width >= design.trim[2] * 0.99 && it.height >= design.trim[3] * 0.99;

/** The side or corner at `across` and `down` goes to the point, and the opposite one stays. */
export function resized(it, across, down, point, keepsShape) {
  const own = frameOf(it).inverse().transformPoint(point);
  let width = across ? Math.max(0.5, across * own.x + it.width / 2) : it.width;
  let height = down ? Math.max(0.5, down * own.y + it.height / 2) : it.height;
  if (keepsShape && across && down && it.width && it.height) {
    const scale = Math.max(width / it.width, height / it.height);
    [width, height] = [it.width * scale, it.height * scale];
  }
  const { x, y } = frameOf(it).transformPoint({
    x: (across * (width - it.width)) / 2,
    y: (down * (height - it.height)) / 2,
  });
  return { ...it, x, y, width, height };
}

/** Its top comes to face the point. */
export const facing = (it, point) => degrees(Math.atan2(point.x - it.x, it.y - point.y));
