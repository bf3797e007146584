name: Tiles
template: tile.svg
back: none
kinds:
  field:
    card: {shape: hexagon, size: 2in}
    cards: [{value: 5, color: seagreen}]
  coin:
    card: {shape: circle, size: 30mm}
    cards: [{value: 10, color: gold, count: 3}]
