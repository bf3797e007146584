name: Aids
template: aid
back: aid
cards:
  - title: Your turn
    text: |
      {card} **Draw** a card.
      {coin} **Pay** for any you play.
      {sword} **Attack** one rival.
      {turn} **Pass** to the left.
    footer: Keep at most seven cards.
    back_title: Scoring
    back_text: |
      {crown} **3 points** for each Place.
      {gem} **1 point** for each gem.
    back_footer: The most points win.
    color: "#2f6690"
