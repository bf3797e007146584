name: Table Talk
template: text-only
cards:
  - text: Name something you would never bring to a picnic.
    color: "#1d1b22"
  - title: Dare
    text: Hum a tune until somebody names it.
    color: "#f4d35e"
  - title: Spanish
    question: la manzana
    answer: the apple
    back: back-answer
