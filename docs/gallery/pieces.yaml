name: Pieces
kinds:
  diver: {card: {shape: standee, size: 25x40mm}, title: Ada, art: "{pawn}"}
  weather: {card: {shape: die, size: 20mm}, color: "#3d7d54", faces: ["{sun}", "{sun}", "{drop}", "{bolt}", 1, 2]}
