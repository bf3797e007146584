// What a list of symbols will make, while it is typed.

const SIZES = [7, 13, 21, 31, 57];

export function spottingAdvice(text, pictures = 0) {
  const n = text.split(text.trim().includes("\n") ? "\n" : ",").filter((it) => it.trim()).length + pictures;
  const [size, next] = [SIZES.findLast((it) => it <= n), SIZES.find((it) => it > n)];
  if (!size) return "7, 13, 21, 31 or 57 symbols make a whole game.";
  const spare = n > size ? `, and leave out the last ${n - size > 1 ? n - size : "one"}` : "";
  return `${n} symbols make ${size} cards${spare}.${next ? ` With ${next - n} more, there are ${next}.` : ""}`;
}
