// The deck's dice, which are rolled together or one by one.

import { el, showRows } from "../dom.js";
import { showFaces } from "../faces.js";
import { deck } from "../main.js";
import { below } from "./piles.js";

const MOST = 40;
export const dice = el("div.dice");
/** The face that is up, by each die's key. */
const up = new Map();

const all = () =>
  deck.cards
    .filter((card) => card.die)
    .flatMap((card) => Array.from({ length: Math.min(card.count, MOST) }, (_, at) => [`${card.id} ${at}`, card]))
    .slice(0, MOST);

/** Gives what came up, in words. */
export function roll(keys = all().map(([key]) => key)) {
  for (const key of keys) up.set(key, below(6));
  const rolled = all().filter(([key]) => keys.includes(key));
  for (const [at, [key]] of all().entries())
    if (keys.includes(key)) dice.children[at]?.animate({ rotate: ["-180deg", "0deg"] }, 220);
  return `Rolled ${rolled.map(([key, { die }]) => die.faces[up.get(key)].label).join(", ")}.`;
}

/** `tell` gets the news of a die that was clicked. */
export function showDice(tell) {
  showRows(dice, all(), (key) => {
    const element = el("button.die", { onclick: () => tell(roll([key])) });
    const show = ({ title, die }) => {
      showFaces(element, [die.faces[up.get(key) ?? 0]], die.format);
      element.title = `Roll ${title}`;
    };
    return { element, show };
  });
}
