name: Duel
credit: The cardgen tests
card: bridge
template: front.svg
back: back.svg
colors: {ember: "#b5413c", tide: "#2f6690"}
icons: {spark: art/spark.svg}
kinds:
  spell:
    cards: spells.csv
    columns: {Mana Cost: cost}
    color: ember
  well:
    for_each: {depth: 1 to 2}
    title: Well $depth
    text: Gain $depth {spark}.
    color: tide
    count: 2
rules:
  There are eight cards: {exactly: 8}
  No spell costs more than 3: {cards: spell, each: {cost: {at_most: 3}}}
