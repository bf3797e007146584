// The piles, the hand and the discards. Each holds copies, `{id, card, home}`, and a pile's top is its end.

export const below = (limit) => Math.floor(Math.random() * limit);

function shuffle(copies) {
  for (let at = copies.length - 1; at > 0; at -= 1) {
    const other = below(at + 1);
    [copies[at], copies[other]] = [copies[other], copies[at]];
  }
  return copies;
}

export class Piles {
  /** The first is the draw pile. */
  stacks = [[]];
  hand = [];
  discards = [];
  made = 0;

  get pile() {
    return this.stacks[0];
  }

  /**
   * Makes the copies agree with `wanted`, which has for each pile the copies of each card. Those too many leave
   * the piles first, and new ones are shuffled into their own.
   */
  follow(wanted) {
    const left = wanted.map((copies) => new Map(copies));
    const stays = ({ card, home }) => left[home]?.get(card) > 0 && left[home].set(card, left[home].get(card) - 1);
    [this.hand, this.discards] = [this.hand.filter(stays), this.discards.filter(stays)];
    const kept = left.map((_, home) => this.stacks[home]?.filter(stays) ?? []);
    this.stacks = left.map((copies, home) => {
      const added = [...copies].flatMap(([card, length]) =>
        Array.from({ length }, () => ({ id: `${this.made++}`, card, home })),
      );
      return added.length ? shuffle([...kept[home], ...added]) : kept[home];
    });
  }

  deal(size) {
    this.hand = this.pile.splice(-size);
  }

  /** Gives the copy, or nothing if that pile is empty. */
  draw(from = 0) {
    if (!this.stacks[from].length) return undefined;
    this.hand.push(this.stacks[from].pop());
    return this.hand.at(-1);
  }

  /** From the hand to the discards, or back. Gives the copy. */
  move(id) {
    const [from, to] = this.hand.some((copy) => copy.id === id)
      ? [this.hand, this.discards]
      : [this.discards, this.hand];
    to.push(
      ...from.splice(
        from.findIndex((copy) => copy.id === id),
        1,
      ),
    );
    return to.at(-1);
  }

  discardHand() {
    this.discards.push(...this.hand.splice(0));
  }

  /** The discards, or another pile, into the draw pile. */
  shuffleIn(copies) {
    this.stacks[0] = shuffle([...this.pile, ...copies.splice(0)]);
  }
}
