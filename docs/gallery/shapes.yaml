name: Harbor Lights
kinds:
  place:
    title: High Pass
    art: peaks.svg
    art_focus: 50% 30%
    color: "#3d7d54"
    cost: 2
    text: Move your {pawn} up to three spaces.
    cards:
      - {id: wide, card: {size: 3.5x2.5in}}
      - {id: mini, card: {size: mini}}
      - {id: hexagon, card: {size: 2.5in, shape: hexagon}}
      - {id: circle, card: {size: 2.5in, shape: circle}}
