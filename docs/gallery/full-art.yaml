name: Harbor Lights
template: full-art
cards:
  - title: Night Watch
    art: lighthouse.svg
    color: "#2a6f97"
    cost: 3
    type: Place
    text: At dusk, gain 1 {coin} for each ship at sea.
    power: 4
  - title: High Pass
    art: peaks.svg
    color: "#f4d35e"
  - art: peaks.svg
    instant: true
    text: Move your {pawn} up to three spaces.
    card: {size: 3.5x2.5in}
