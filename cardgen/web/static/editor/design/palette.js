// The parts and the fields that can be added: with a click, or by dragging them on to the card.

import { capital, el, once, show } from "../../dom.js";
import { deck } from "../../main.js";
import { askFor } from "../dialogs.js";
import { pickIcon } from "../icons.js";
import { FONTS, PICTURES, chooseFiles, upload } from "../uploads.js";
import { fieldName } from "../values.js";
import { onStage, partAt, seamAt, snapper } from "./aiming.js";
import { follow, snapped } from "./dragging.js";
import { sign } from "./names.js";
import { boxIn, holds, poseOf, poseOfBox, unit } from "./poses.js";
import { board, clearDrag, endDrag, isDarkAt, pixel, pointOf, showDrag } from "./stage.js";
import { add, change, design, isLayout, root, select, selected, setValues, turnTo } from "./state.js";

/** How far down the card a clicked field goes. A number goes to the right, where it hides no words. */
const HEIGHTS = { title: 0.1, number: 0.25, picture: 0.37, text: 0.73, list: 0.73, pairs: 0.73 };
const CASCADE = 10;
const KIND = "card.kind";
const [parts, fields] = [el("div.new-parts"), el("div.field-chips")];
export const palette = el("div.new", el("h3", "Add"), parts, el("h3", "Fields"), fields);

function addAt(what, field, { x, y }, seam, values) {
  const [left, top] = root().boxes.length ? boxIn(root(), { x, y, width: 0, height: 0 }) : [x, y];
  const room = root().boxes.length ? boxIn(root(), poseOfBox(design.safe)) : design.safe;
  const about = design.fields.find((it) => it.name === field);
  const added = add({
    what,
    field,
    at: [left, top],
    room,
    point: 1 / unit(),
    isDark: isDarkAt({ x, y }),
    into: seam?.into.key,
    before: seam?.before?.key,
    values,
  });
  // On a card that lacks the field, the new part would be invisible.
  if (about?.example && !about.isOnThisCard) added.then(() => turnTo(about.example));
  return added;
}

/** A picture and an icon are chosen first. */
async function addChosen(what, field, point, seam) {
  if (!field && what === "icon") return pickIcon((name) => addAt(what, field, point, seam, { href: `{${name}}` }));
  if (field || what !== "picture")
    return addAt(what, field, point, seam).then(() => board.focus({ preventScroll: true }));
  const [href] = await upload(await chooseFiles(PICTURES));
  return href && addAt(what, field, point, seam, { href, fit: "contain" });
}

/** Into the selected row or column, or else on the card, and not exactly over another part. */
function addByClick(what, field) {
  const into = isLayout(selected()) && selected();
  const point = {
    ...((into && poseOf(into)) || {
      x: design.trim[2] * (what === "number" ? 0.82 : 0.5),
      y: design.trim[3] * ((field && HEIGHTS[what]) || 0.5),
    }),
  };
  const poses = onStage()
    .map(poseOf)
    .filter((it) => it.height < design.safe[3]);
  while (!into && poses.some((it) => Math.hypot(it.x - point.x, it.y - point.y) < CASCADE / 2)) point.y += CASCADE;
  addChosen(what, field, point, into ? { into } : undefined);
}

function source(element, what, field) {
  let wasDragged = false;
  element.addEventListener(
    "click",
    once(() => wasDragged || addByClick(what, field)),
  );
  element.addEventListener("pointerdown", (start) => {
    const [width, height] = design.sizes[field ? "fields" : "parts"][what];
    const snap = snapper(null, 6 * pixel());
    const onMove = (event) => {
      const point = pointOf(event);
      wasDragged = true;
      const near = seamAt(point);
      const joins = near?.isPlain !== (event.ctrlKey || event.metaKey);
      const loose = { x: point.x, y: point.y, width, height, turn: 0 };
      const words = near ? `Hold Ctrl to ${near.isPlain ? "place it freely" : `put it in the ${near.into.name}`}.` : "";
      const now = near && joins ? { to: loose, seam: near, words } : { ...snapped(loose, snap, event), words };
      showDrag(now);
      return holds(poseOfBox(design.view), point) ? now : null;
    };
    follow(start, onMove, async (last) => {
      setTimeout(() => (wasDragged = false));
      if (!last) return clearDrag();
      await addChosen(what, field, last.to, last.seam);
      return endDrag();
    });
  });
  return element;
}

async function addField() {
  const name = await askFor(
    "Show a new field",
    "Its name, such as armour. Each card's form then has a box for it.",
    "Add",
  );
  if (name) addByClick("line", fieldName(name));
}

export function showPalette() {
  const names = Object.keys(design.sizes.parts);
  show(parts, names, () =>
    names.map((name) =>
      source(
        el("button", { title: capital(name), "aria-label": `Add: ${name}` }, sign(name), el("span", capital(name))),
        name,
      ),
    ),
  );
  const offered = design.fields.filter((it) => it.example || it.isShown);
  const showsKind = design.parts.some(({ values }) => String(values.words).includes(KIND));
  if (deck.kinds.length > 1) offered.push({ name: KIND, kind: "line", isShown: showsKind, example: design.card.id });
  const chip = ({ name: field, kind, isShown, example: isUsed }) => {
    const name = field === KIND ? "kind" : field;
    const title = !isUsed
      ? "No card has a value for it yet"
      : isShown
        ? "On the card"
        : "Not on the card yet. Drag it there.";
    return source(
      el(
        `button.${isShown ? "shown" : ""}.${isUsed ? "" : "unused"}`,
        { title, "aria-label": `Show the field ${name}` },
        name,
      ),
      kind,
      field,
    );
  };
  show(fields, offered, () => [offered.map(chip), el("button.unused", { onclick: addField }, "New…")]);
}

export async function addFont(files) {
  const fonts = (await upload(files, "font")).filter(Boolean);
  if (fonts.length) change({ change: "font", fonts });
}

/** A font goes to the text that it is dropped on. A picture takes the place of one that is the same on all cards. */
export async function dropFiles(event, files) {
  const point = pointOf(event);
  const isOnCard = holds(poseOfBox(design.view), point);
  const hit = isOnCard && partAt(point, 0);
  const fonts = files.filter(({ name }) => FONTS.split(",").some((suffix) => name.toLowerCase().endsWith(suffix)));
  if (fonts.length && hit?.name === "text") select(hit);
  if (fonts.length) return addFont(fonts);
  const [href] = await upload(files.slice(0, 1));
  if (!href) return undefined;
  if (hit && hit === selected() && hit.name === "image" && typeof (hit.values.href ?? "") === "string")
    return setValues({ href });
  return addAt("picture", undefined, isOnCard ? point : poseOfBox(design.trim), undefined, { href, fit: "contain" });
}
