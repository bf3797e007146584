name: Playing Cards
template: playing-card
cards:
  - {rank: 7, suit: hearts}
  - {rank: Q, suit: diamonds}
  - {rank: K, suit: spades}
  - {rank: Joker}
  - {rank: 5, suit: leaf, color: "#3d7d54"}
