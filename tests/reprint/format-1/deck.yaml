name: Released
template: face.svg
back: none
cards:
  - title: Lantern
    text: Light **two** rooms, then *rest* until the next morning comes.
    count: 2
  - title: Rope
    text: Climb.
