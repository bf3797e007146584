// The grid on one page of a PDF, to drag and to type. Lengths are points, and the boxes show millimetres.

import { ARROWS, el, svg } from "../../dom.js";
import { picture } from "./controls.js";

const MM = 72 / 25.4;
const LEAST_CARD = 20;
/** For each handle, the sides that it moves: left, top, right and bottom. */
const HANDLES = {
  "Move the grid": [1, 1, 1, 1],
  "Top left corner": [1, 1, 0, 0],
  "Top right corner": [0, 1, 1, 0],
  "Bottom left corner": [1, 0, 0, 1],
  "Bottom right corner": [0, 0, 1, 1],
};

/** As it was found, or else three by three within half an inch of margin. */
function gridOf({ size: [width, height], cells, grid: counts = [3, 3] }) {
  if (!cells.length) return { edges: [36, 36, width - 36, height - 36], counts, gaps: [0, 0] };
  const starts = [0, 1].map((axis) => Math.min(...cells.map((it) => it[axis])));
  const ends = [0, 1].map((axis) => Math.max(...cells.map((it) => it[axis] + it[axis + 2])));
  const gap = (axis) =>
    Math.max(0, ends[axis] - starts[axis] - counts[axis] * cells[0][axis + 2]) / Math.max(1, counts[axis] - 1);
  return { edges: [...starts, ...ends], counts: [...counts], gaps: [gap(0), gap(1)] };
}

const cardSize = ({ edges, counts, gaps }) =>
  [0, 1].map((axis) => (edges[axis + 2] - edges[axis] + gaps[axis]) / counts[axis] - gaps[axis]);

/** `cut` gets the deck's settings. */
export function gridEditor(page, cut, hasArea) {
  let grid = gridOf(page);
  const lines = svg("svg.cells", { viewBox: `0 0 ${page.size.join(" ")}`, "aria-hidden": true });
  const [sheet, measure] = [el("div.page.large-page", picture(page.key, 1024), lines), el("p.quiet")];
  const mm = (length) => +(length / MM).toFixed(2);

  const change = (values) => {
    if (Math.min(...cardSize({ ...grid, ...values })) >= LEAST_CARD) grid = { ...grid, ...values };
    draw();
  };
  const save = () => {
    const {
      edges: [left, top, right, bottom],
      counts,
      gaps,
    } = grid;
    const typed = (lengths) => lengths.map((it) => `${mm(it)}mm`);
    cut({
      grid: counts.join("x"),
      area: typed([left, top, right - left, bottom - top]),
      gap: gaps.some(mm) ? typed(gaps) : null,
    });
  };
  const move = (from, sides, by) => {
    const within = (axis) =>
      from.reduce(
        (most, edge, at) =>
          sides[at] && at % 2 === axis ? Math.min(Math.max(most, -edge), page.size[axis] - edge) : most,
        by[axis],
      );
    change({ edges: from.map((edge, at) => edge + sides[at] * within(at % 2)) });
  };

  const handles = Object.entries(HANDLES).map(([label, sides], at) => {
    let [drag, saveTimer] = [];
    const handle = el(at ? "button.corner" : "button.block", {
      "aria-label": label,
      onpointerdown({ clientX, clientY, pointerId }) {
        drag = { clientX, clientY, edges: grid.edges };
        handle.setPointerCapture(pointerId);
      },
      onpointermove({ clientX, clientY }) {
        const zoom = page.size[0] / sheet.clientWidth;
        if (drag) move(drag.edges, sides, [(clientX - drag.clientX) * zoom, (clientY - drag.clientY) * zoom]);
      },
      onlostpointercapture() {
        if (drag && drag.edges !== grid.edges) save();
        drag = null;
      },
      onkeydown(event) {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        clearTimeout(saveTimer);
        saveTimer = setTimeout(save, 400);
        move(
          grid.edges,
          sides,
          ARROWS[event.key].map((it) => it * MM * (event.shiftKey ? 2 : 0.2)),
        );
      },
    });
    return sheet.appendChild(handle);
  });

  const box = (label, name, axis, unit, limits) => {
    const onchange = () => {
      if (!input.reportValidity()) return;
      change({ [name]: grid[name].with(axis, input.valueAsNumber * unit) });
      save();
    };
    const input = el("input", {
      type: "number",
      required: "",
      "aria-label": label,
      value: +(grid[name][axis] / unit).toFixed(2),
      onchange,
      ...limits,
    });
    return el("label", label, input);
  };

  function draw() {
    const [{ edges, counts, gaps }, size] = [grid, cardSize(grid)];
    const start = (axis, at) => edges[axis] + at * (size[axis] + gaps[axis]);
    const cell = (_, at) =>
      svg("rect", {
        x: start(0, at % counts[0]),
        y: start(1, Math.floor(at / counts[0])),
        width: size[0],
        height: size[1],
      });
    lines.replaceChildren(...Array.from({ length: counts[0] * counts[1] }, cell));
    const [left, top, right, bottom] = edges.map((edge, at) => (100 * edge) / page.size[at % 2]);
    handles[0].style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
    handles
      .slice(1)
      .forEach(({ style }, at) =>
        Object.assign(style, { left: `${at % 2 ? right : left}%`, top: `${at > 1 ? bottom : top}%` }),
      );
    measure.textContent = `Page ${page.number}, with cards of ${size.map((it) => (it / MM).toFixed(1)).join(" x ")} mm. Drag the grid or its corners to where you would cut. It holds for all pages with such cards.`;
  }

  draw();
  const [count, gap] = [
    { min: 1, max: 20 },
    { min: 0, step: "any" },
  ];
  const findAgain = el(
    "button",
    { "aria-label": "Find the cards again", onclick: () => cut({ grid: null, area: null, gap: null }) },
    "Find them again",
  );
  const isUnfound = !page.cells.length && el("button.primary", { onclick: save }, "Cut like this");
  return [
    sheet,
    measure,
    el(
      "div.group.numbers",
      box("Across", "counts", 0, 1, count),
      box("Down", "counts", 1, 1, count),
      box("Gap across, mm", "gaps", 0, MM, gap),
      box("Gap down, mm", "gaps", 1, MM, gap),
      isUnfound,
      hasArea && findAgain,
    ),
  ];
}
