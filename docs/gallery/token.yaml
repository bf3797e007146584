name: Tokens
template: token
card: {size: 1.25in, shape: circle}
cards:
  - {value: 5, color: "#e0a030"}
  - {art: "{heart}", title: Life, color: "#b5413c"}
  - {art: "{shield}", color: "#2f6690", card: {size: 1.25in, shape: hexagon}}
  - {value: "+1", title: Attack, color: "#3d7d54", card: {size: 1.25in, shape: rectangle}}
