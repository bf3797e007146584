extends: deck.yaml
languages: []
kinds:
  guest:
    cards:
      - {title: Snowman, text: Guard}
