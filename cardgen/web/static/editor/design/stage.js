// The real card, with the outlines and handles of its parts over it.

import { el, svg } from "../../dom.js";
import { pictureUrl } from "../../feed.js";
import { onStage } from "./aiming.js";
import { cornersOf, frameOf, poseOf, posesOf, spotOn } from "./poses.js";
import { design, isInLayout, isLayout, selected } from "./state.js";

/** In pixels. */
const [GRIP, TURN_STEM, PICTURE_STEP] = [4.5, 22, 64];
/** In points. */
const SAMPLE = 28;
const GRIPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const CURSORS = ["ew-resize", "nwse-resize", "ns-resize", "nesw-resize"];

const [guides, marks, hover, grips, drag] = ["lines", "marks", "hover", "grips", "drag"].map((name) =>
  svg(`g.${name}`),
);
const overlay = svg("svg", guides, marks, hover, grips, drag);
const label = "The card. Arrow keys move the selected part, and with Alt they size it.";
export const board = el("div.board", { tabindex: 0, role: "application", "aria-label": label }, overlay);
export const hint = el("p.hint.quiet");
let [picture, wantedUrl, pictureOf] = [null, "", null];
/** The drag's picture stays until the true one is there. */
let isDragOver = false;

/** The size of a pixel, in points. */
export const pixel = () => design.view[2] / (board.clientWidth || 1);
export const pointOf = ({ clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(overlay.getScreenCTM().inverse());

const points = (list) => list.map(({ x, y }) => `${x},${y}`).join(" ");
const outline = (pose, kind = "") => svg(`polygon.${kind}`, { points: points(cornersOf(pose)) });

export function showStage() {
  const { view, outlines, problems, parts } = design;
  board.style.setProperty("--aspect", view[2] / view[3]);
  overlay.setAttribute("viewBox", view.join(" "));
  const bleed = `M${view[0]} ${view[1]}h${view[2]}v${view[3]}h${-view[2]}Z${outlines[0]}`;
  const isEmpty = (it) => (it.name === "image" && !it.values.href) || (isLayout(it) && !it.children.length);
  guides.replaceChildren(
    svg("path.bleed", { d: bleed }),
    svg("path.cut", { d: outlines[0] }),
    svg("path.safe", { d: outlines[1] }),
  );
  guides.append(
    ...onStage()
      .filter(isEmpty)
      .map((it) => outline(poseOf(it), "unfilled")),
  );
  const own = problems.filter((it) => it.cards.includes(design.card.id));
  marks.replaceChildren(
    ...own.flatMap(({ line, severity }) =>
      parts
        .filter((it) => it.line === line && !it.isRoot)
        .flatMap(posesOf)
        .map((it) => outline(it, severity)),
    ),
  );
  showGrips(selected(), selected() && poseOf(selected()));
  showPicture();
}

function showGrips(part, pose) {
  if (!pose || part.isRoot) return grips.replaceChildren();
  const size = GRIP * pixel();
  const grip = ([across, down]) => {
    // A small part has its grips a little outside, so that it can still be dragged.
    const roomy = { ...pose, width: Math.max(pose.width, 5 * size), height: Math.max(pose.height, 5 * size) };
    const { x, y } = spotOn(roomy, across, down);
    const cursor = CURSORS[(Math.round((Math.atan2(down, across) / Math.PI) * 4 + pose.turn / 45) + 12) % 4];
    return svg("circle.grip", { cx: x, cy: y, r: size, "data-grip": `${across} ${down}`, "--cursor": cursor });
  };
  const knob = spotOn({ ...pose, height: pose.height + 2 * TURN_STEM * pixel() }, 0, -1);
  const turner = [
    svg("polyline", { points: points([spotOn(pose, 0, -1), knob]) }),
    svg("circle.grip.turn", { cx: knob.x, cy: knob.y, r: size * 1.2, "data-grip": "turn" }),
  ];
  const around = isInLayout(part) && poseOf(part.holder);
  const parts = [
    around && outline(around, "around"),
    posesOf(part)
      .slice(1)
      .map((it) => outline(it, "around")),
    outline(pose),
    !isInLayout(part) && turner,
    GRIPS.map(grip),
  ];
  return grips.replaceChildren(...parts.flat().filter(Boolean));
}

/** The old picture stays until the new one can be shown, so nothing flickers. */
async function showPicture() {
  const width = Math.ceil((board.clientWidth * Math.max(devicePixelRatio, 1.5)) / PICTURE_STEP) * PICTURE_STEP;
  const url = design.face && width ? pictureUrl(design.face, { width }) : "";
  board.classList.toggle("undrawn", !design.face);
  if (url !== wantedUrl) {
    const image = el("img", { alt: "", draggable: false, src: (wantedUrl = url) });
    const arrived = await image.decode().then(
      () => true,
      () => false,
    );
    if (url !== wantedUrl) return;
    if (arrived || pictureOf !== design.file) picture?.remove();
    if (arrived) board.prepend((picture = image));
    pictureOf = design.file;
    wantedUrl = arrived ? url : "";
  }
  if (isDragOver && (!wantedUrl || picture?.getAttribute("src") === wantedUrl)) clearDrag();
}

export const showHover = (part) =>
  hover.replaceChildren(...(part && part !== selected() ? posesOf(part).map((it) => outline(it)) : []));

/** A piece of the picture, cut out at `from`, goes with the pointer. */
export function showDrag({ from, to, snaps = [], seam, words = "" }) {
  const [x, y, width, height] = design.view;
  const ghost = () => {
    const scale = [to.width / from.width || 1, to.height / from.height || 1].map((it) =>
      Number.isFinite(it) ? it : 1,
    );
    const transform = frameOf(to)
      .scale(...scale)
      .multiply(frameOf(from).inverse());
    const image = svg("image", {
      href: picture.src,
      x,
      y,
      width,
      height,
      preserveAspectRatio: "none",
      "clip-path": "url(#ghost)",
    });
    return [
      outline(from, "gap"),
      svg("g.ghost", { transform }, svg("clipPath", { id: "ghost" }, outline(from)), image),
    ];
  };
  const snapLine = ({ axis, line }) =>
    svg("path.snap", { d: axis === "x" ? `M${line} ${y}v${height}` : `M${x} ${line}h${width}` });
  const landing = seam && [outline(poseOf(seam.into), "around"), svg("polyline.seam", { points: points(seam.line) })];
  drag.replaceChildren(
    ...[from && picture && ghost(), to && outline(to), snaps.map(snapLine), landing].flat().filter(Boolean),
  );
  [isDragOver, hint.textContent] = [false, words];
  board.classList.add("dragging");
}

export function clearDrag() {
  drag.replaceChildren();
  [isDragOver, hint.textContent] = [false, ""];
  board.classList.remove("dragging");
}

/** Its change has been answered. */
export function endDrag() {
  isDragOver = true;
  showPicture();
}

/** Whether new words there had better be white. Most of the ground decides, and not a letter that lies on it. */
export function isDarkAt({ x, y }) {
  if (!picture) return false;
  const [[left, top, width], context] = [design.view, new OffscreenCanvas(SAMPLE, SAMPLE).getContext("2d")];
  const scale = picture.naturalWidth / width;
  context.drawImage(
    picture,
    (x - left - SAMPLE / 2) * scale,
    (y - top - SAMPLE / 2) * scale,
    SAMPLE * scale,
    SAMPLE * scale,
    0,
    0,
    SAMPLE,
    SAMPLE,
  );
  const { data } = context.getImageData(0, 0, SAMPLE, SAMPLE);
  const dark = data.filter(
    (red, at) => at % 4 === 0 && data[at + 3] && 0.3 * red + 0.59 * data[at + 1] + 0.11 * data[at + 2] < 115,
  );
  return dark.length > 0.6 * SAMPLE ** 2;
}

new ResizeObserver(() => design && board.clientWidth && showStage()).observe(board);
