// What a screen reader says about a cell.

export const BLOCKED = "#";

/** @param {PositionScene} position @param {string} name */
export function factsOf({ kind, marks, shapes, sides, aimed, last, was, source, line }, name) {
  const called = (mark) => (mark === BLOCKED ? "blocked" : (sides[mark]?.name ?? mark));
  const earlier = name === source ? "moved from here" : `was ${called(was[name])}`;
  return [
    name,
    shapes[name] === "dot" ? "dot" : (called(marks[name]) ?? "empty"),
    shapes[name] === "faint" && "leaves next",
    last.includes(name) && "last move",
    was[name] && earlier,
    aimed === name && "aimed at, and missed",
    kind !== "boards" && line.includes(name) && "in the winning line",
  ];
}
