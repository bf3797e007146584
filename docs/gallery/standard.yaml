name: Harbor Lights
cards:
  - title: Night Watch
    art: lighthouse.svg
    color: "#2a6f97"
    cost: 3
    type: Place
    text: At dusk, gain 1 {coin} for each ship at sea. **Storms** cannot sink them this round.
    flavor: It never sleeps.
    power: 4
  - title: High Pass
    art: peaks.svg
    color: "#f4d35e"
    cost: 0
    type: Route
    text: Move your {pawn} up to three spaces.
  - title: Parry
    art: "{shield}"
    color: "#3d7d54"
    instant: true
    text: Stop an attack.
  - title: Fireball
    color: "#b5413c"
    text: Deal 3 damage, then draw a card.
  - title: Skip a Turn
