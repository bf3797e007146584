name: Night Market
credit: The cardgen tests
version: "0.4"
languages: [de]
rulebook: rules.md
colors: {night: "#22304a"}
keywords:
  Guard: Rivals must attack it first.
  Poison $n: Deal $n damage each turn.
ignore: [unused-field, art-cropped]
kinds:
  stall:
    template: stall.svg
    cards: {file: stalls.csv, encoding: cp1252, markup: html, art_from: picture, skip: [notes]}
  guest:
    cards:
      - title: Gatekeeper
        title_de: Torwächter
        text: Guard
        art: art/gate.jpg
        art_focus: left
        stats: {Attack: 2, Health: 5}
        count: 2
        secret: He has the key.
  relic:
    template: collectible
    title: Lucky Coin
    text: Poison 2
    art: "{coin}"
    cost: 1
rules:
  There are six cards: {exactly: 6}
  Stalls are cheap: {cards: stall, each: {cost: {at_most: 3}}}
