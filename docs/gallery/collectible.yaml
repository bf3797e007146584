name: The Drowned Meridian
version: First edition
template: collectible
keywords:
  Guard: Rivals must attack it first.
  Swift: It may attack at once.
  Veiled: Spells cannot choose it.
  Burn $n: Deal $n damage at dusk.
kinds:
  card:
    cards: collectible/cards.csv
    set_mark: "{eye}"
    artist: Art by the cardgen authors
