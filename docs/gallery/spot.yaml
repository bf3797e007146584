name: Spot
template: spot
card: {shape: circle, size: 2.5in}
cards:
  - symbols: ["{sun}", "{moon}", "{star}", "{heart}", "{key}", "{bolt}"]
  - symbols: ["{sun}", "{crown}", "{flame}", "{drop}", "{leaf}", "{skull}"]
  - symbols: ["{key}", "{crown}", "{gem}", "{flag}", "{potion}", Boo]
