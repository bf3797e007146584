// The draw pile, the hand and the discards. Each holds copies, `{id, card}`, and a pile's top is its end.

const below = (limit) => Math.floor(Math.random() * limit);

function shuffle(copies) {
  for (let at = copies.length - 1; at > 0; at -= 1) {
    const other = below(at + 1);
    [copies[at], copies[other]] = [copies[other], copies[at]];
  }
  return copies;
}

export class Piles {
  pile = [];
  hand = [];
  discards = [];
  made = 0;

  /**
   * Makes the copies agree with `cards`, whose ids `newId` gives. Those too many leave the draw pile first,
   * and new ones are shuffled into it.
   */
  follow(cards) {
    const left = new Map(cards.map((card) => [card.id, card.count]));
    const stays = (copy) => left.get(copy.card) > 0 && left.set(copy.card, left.get(copy.card) - 1);
    for (const name of ["hand", "discards", "pile"]) this[name] = this[name].filter(stays);
    const added = [...left].flatMap(([card, length]) => Array.from({ length }, () => ({ id: `${this.made++}`, card })));
    if (added.length) this.pile = shuffle([...this.pile, ...added]);
  }

  deal(size) {
    [this.pile, this.hand, this.discards] = [shuffle([...this.pile, ...this.hand, ...this.discards]), [], []];
    this.hand = this.pile.splice(-size);
  }

  /** Gives the copy, or nothing if the draw pile is empty. */
  draw() {
    if (!this.pile.length) return undefined;
    this.hand.push(this.pile.pop());
    return this.hand.at(-1);
  }

  /** From the hand to the discards, or back. Gives the copy. */
  move(id) {
    const [from, to] = this.hand.some((copy) => copy.id === id) ? [this.hand, this.discards] : [this.discards, this.hand];
    to.push(...from.splice(from.findIndex((copy) => copy.id === id), 1));
    return to.at(-1);
  }

  discardHand() {
    this.discards.push(...this.hand.splice(0));
  }

  reshuffle() {
    this.pile = shuffle([...this.pile, ...this.discards.splice(0)]);
  }
}
