name: My Game

card:
  size: poker             # or bridge, tarot, mini, square, 63x88mm...
print:
  paper: letter           # or a4

template: standard        # or full-art, text-only, playing-card, or an .svg of your own
back: back-stars          # or back, back-stripes, back-lattice, a picture, or none

kinds:
  # A kind is a group of cards. What you write on it holds for each, unless the card says otherwise.
  attack:
    color: "#b5413c"
    cards:                # or a spreadsheet: `cards: attacks.csv`
      - title: Quick Jab
        art: "{sword}"    # an icon, or a picture in this folder: `art: jab.png`
        cost: 1
        text: Deal 1 damage, then draw a card.
        count: 4
      - title: Fireball
        art: "{flame}"
        cost: 3
        text: Deal **3 damage** to every rival.
        flavor: Best enjoyed from a distance.
        count: 2

  defense:                # a kind without `cards` is one card
    color: "#2f6690"
    title: Parry
    art: "{shield}"
    instant: true
    text: Stop an attack, and gain 1 {coin}.
    count: 3

  treasure:
    for_each: {worth: [1, 2, 3]}      # one card for each value
    color: "#e0a030"
    title: Purse of $worth
    art: "{coin}"
    text: Gain $worth {coin}.

# `cardgen check` tests each sentence. Change a count above, and see one fail.
rules:
  The deck has 12 cards: {exactly: 12}
  There are no more defenses than attacks: {cards: defense, at_most: {cards: attack}}
