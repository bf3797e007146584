name: Tiles
template: hex-tile
card: {size: 2.5in, shape: hexagon}
colors: {red: "#d55e00", blue: "#0072b2", green: "#009e73"}
cards:
  - edges: [red, red, blue, blue, green, green]
    symbols: {red: flame, blue: drop, green: leaf}
    art: "{star}"
  - edges: [blue, blue, blue, green, green, green]
    patterns: {blue: waves, green: dots}
    art: peaks.svg
  - title: Market
    text: Gain 2 {coin}.
    edges: red
