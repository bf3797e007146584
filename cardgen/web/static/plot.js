// Any two fields of numbers against each other. A point is a card, and opens it.

import { byId, el, number, show, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, BOTTOM, RIM] = [640, 380, 48, 30, 20];
const [RADIUS, MOST_TICKS, MOST_KINDS] = [6, 8, 6];
const TURN = Math.PI * (3 - Math.sqrt(5));

const axes = ["Across", "Up"].map((label) => el("select", { "aria-label": label, onchange: () => showPlot() }));
const [picture, legend] = [el("div"), el("p.legend.quiet")];
const figure = el("figure.chart.panel.plot", el("figcaption.group", axes[1], "against", axes[0]), picture, legend);
byId("overview").after(figure);
let cards = [];

const numberOf = (text) => (/^[-+−]?\d+(\.\d+)?$/.test(text) ? Number(text.replace("−", "-")) : undefined);

function withNumbers({ id, title, kind, count, fields }) {
  const numbers = fields.map(([name, text]) => [name, numberOf(text)]).filter(([, it]) => it !== undefined);
  return { id, title, kind, numbers: [...numbers, ["copies", count]] };
}

/** Round numbers that span these, and where each number lies between 0 and 1. */
function scale(values) {
  const [least, most] = values.reduce(
    ([low, high], it) => [Math.min(low, it), Math.max(high, it)],
    [Infinity, -Infinity],
  );
  const rough = (most - least || 1) / MOST_TICKS;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(values.every(Number.isInteger) ? 1 : 0, unit * [1, 2, 5, 10].find((it) => it * unit >= rough));
  const [first, last] = [Math.floor(least / step), Math.max(Math.ceil(most / step), Math.floor(least / step) + 1)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step),
    share: (value) => (value / step - first) / (last - first),
  };
}

export function showPlot(deck) {
  if (deck) cards = deck.cards.filter((card) => card.count).map(withNumbers);
  const names = [...new Set(cards.flatMap((card) => card.numbers.map(([name]) => name)))].sort(
    (one, other) => (one === "copies") - (other === "copies") || (other === "cost") - (one === "cost"),
  );
  figure.hidden = names.length < 2;
  axes.forEach((axis, at) => {
    const chosen = names.includes(axis.value) ? axis.value : names[at];
    show(axis, names, () => names.map((value) => el("option", { value }, value)));
    axis.value = chosen;
  });
  const valueOf = (card, { value }) => card.numbers.find(([name]) => name === value)?.[1];
  const points = cards
    .map((card) => ({ ...card, x: valueOf(card, axes[0]), y: valueOf(card, axes[1]) }))
    .filter(({ x, y }) => x !== undefined && y !== undefined);
  const kinds = [...new Set(points.map((it) => it.kind))];
  const tone = (kind) => `tone-${kinds.indexOf(kind) % MOST_KINDS}`;
  const left = cards.length - points.length;
  show(picture, [points, axes.map((it) => it.value)], () => points.length > 0 && drawn(points, tone));
  show(legend, [kinds, left], () => [
    kinds.length > 1 && kinds.map((kind) => el(`span.${tone(kind)}`, kind)),
    left > 0 && `${number(left)} of the different cards lack one of the two numbers.`,
  ]);
}

function drawn(points, tone) {
  const [across, up] = [scale(points.map((it) => it.x)), scale(points.map((it) => it.y))];
  const x = (value) => LEFT + RIM + across.share(value) * (WIDTH - LEFT - 2 * RIM);
  const y = (value) => HEIGHT - BOTTOM - RIM - up.share(value) * (HEIGHT - BOTTOM - 2 * RIM);
  const grid = [
    across.ticks.map((it) => [
      svg("path", { d: `M${x(it)} 0V${HEIGHT - BOTTOM}` }),
      svg("text", { x: x(it), y: HEIGHT - 10, "text-anchor": "middle" }, number(it)),
    ]),
    up.ticks.map((it) => [
      svg("path", { d: `M${LEFT} ${y(it)}H${WIDTH}` }),
      svg("text", { x: LEFT - 8, y: y(it) + 4, "text-anchor": "end" }, number(it)),
    ]),
  ];
  const alike = Map.groupBy(points, (it) => `${it.x} ${it.y}`);
  // Cards with the same two numbers lie in a spiral round their spot, so that each can be clicked.
  const dot = (point, at, { length }) => {
    const size = Math.min(RADIUS, (1.1 * RIM) / Math.sqrt(length));
    const far = length > 1 ? size * 1.15 * Math.sqrt(at + 0.5) : 0;
    const label = `${point.title}: ${axes[0].value} ${point.x}, ${axes[1].value} ${point.y}`;
    const onkeydown = ({ key, target }) =>
      key === "Enter" && target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const where = { cx: x(point.x) + far * Math.cos(at * TURN), cy: y(point.y) + far * Math.sin(at * TURN), r: size };
    return svg(
      `circle.${tone(point.kind)}`,
      { ...where, "data-card": point.id, tabindex: 0, role: "button", "aria-label": label, onkeydown },
      svg("title", label),
    );
  };
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
    grid,
    [...alike.values()].map((group) => group.map(dot)),
  );
}
