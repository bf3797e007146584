name: My Game

card:
  size: poker
print:
  paper: letter

template: standard
back: back-stars

cards:
  - title: Quick Jab
    art: "{sword}"
    cost: 1
    text: Deal 1 damage, then draw a card.
    count: 4
  - title: Parry
    art: "{shield}"
    text: Stop an attack, and gain 1 {coin}.
    count: 3
