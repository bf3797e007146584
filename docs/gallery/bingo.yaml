name: Bingo
kinds:
  numbers:
    template: bingo
    generate: {bingo: 1 to 75, cards: 1, free: "{star}", caller: false}
  things:
    title: Treasure Hunt
    color: "#b5413c"
    generate:
      bingo: ["{sun}", "{moon}", "{key}", "{crown}", "{gem}", "{flag}", north, rope, old map]
      grid: 3x3
      cards: 1
      caller: false
