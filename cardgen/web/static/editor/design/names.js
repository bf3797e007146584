// What a part is called, and its sign.

import { svg } from "../../dom.js";
import { coversCard, poseOf } from "./poses.js";

const LONGEST = 40;
const KINDS = {
  text: "Text",
  image: "Picture",
  row: "Row",
  column: "Column",
  svg: "Shape",
  path: "Shape",
  rect: "Box",
  g: "Group",
};
/** In a square of 20. */
const SIGNS = {
  text: "M4 5H16M10 5V16",
  badge: "M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0M8.5 8 10.5 6.5V13.5",
  picture: "M3 4H17V16H3ZM3 14 8 9 12 13 14 11 17 14",
  icon: "M11 2 4 11H9L8 18 16 8H11Z",
  row: "M2 6H18V14H2ZM7.3 6V14M12.7 6V14",
  column: "M5 2H15V18H5ZM5 7.3H15M5 12.7H15",
  box: "M3 5H17V15H3Z",
  circle: "M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
  line: "M2 10H18",
  oval: "M2 10a8 5 0 1 0 16 0a8 5 0 1 0-16 0",
  star: "M10 2 12 8H18L13 12 15 18 10 14 5 18 7 12 2 8H8Z",
  hexagon: "M6 3H14L18 10 14 17H6L2 10Z",
  diamond: "M10 2 18 10 10 18 2 10Z",
  shield: "M10 2 17 4V10Q17 15 10 18Q3 15 3 10V4Z",
  banner: "M1 6H19L17 10 19 14H1L3 10Z",
};
const SIGN_OF = {
  Text: "text",
  Picture: "picture",
  Icon: "icon",
  Row: "row",
  Column: "column",
  Shape: "diamond",
  Circle: "circle",
  Line: "line",
};

export const sign = (name) =>
  svg("svg.sign", { viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: SIGNS[name] ?? SIGNS.box }));
export const signOf = (part) => sign(SIGN_OF[kindOf(part)]);

export function kindOf(part) {
  const { name, values, isShape, isRoot } = part;
  const pose = poseOf(part);
  if (isRoot) return "The card";
  if (name === "rect" && pose && coversCard(pose)) return "Background";
  if (name === "image" && /^\{.*\}$/.test(values.href)) return "Icon";
  if (!isShape) return KINDS[name] ?? name;
  if (!values.background && !values["border-width"]) return "Space";
  if (pose && Math.min(pose.width, pose.height) <= 3) return "Line";
  return values.radius === "999" ? "Circle" : values.background ? "Box" : "Border";
}

/** By what it shows, where it can be. */
export function nameOf(part) {
  const { words, href, id, "inkscape:label": label } = part.values;
  const shown = [
    label,
    words,
    part.children[0]?.name === "tspan" && part.children[0].values.words,
    href?.field ?? href,
  ].find((it) => it && typeof it === "string");
  const name = shown
    ?.replaceAll("}}{{", "}} {{")
    .replace(/\{\{ *(.*?) *\}\}/g, "$1")
    .replaceAll("*", "")
    .replace(/^\{(.*)\}$|^.*\/(?=\S+\.\w+$)/, "$1");
  if (part.for?.field && /\bitem\b/.test(name)) return part.for.field;
  return name?.trim().slice(0, LONGEST) || (part.name === "g" && typeof id === "string" ? id : kindOf(part));
}
