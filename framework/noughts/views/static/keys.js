// Arrow keys move among cells by where they lie on the screen, which suits every layout.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function centre(node) {
  const box = node.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

// The cell that a key leads to, or undefined if it is not a key for moving about.
export function neighbour(key, from, cells, cellsInPanel) {
  const at = cells.indexOf(from);
  if (key === "Home") return cells[0];
  if (key === "End") return cells.at(-1);
  if (key === "PageUp") return cells[at - cellsInPanel] ?? from;
  if (key === "PageDown") return cells[at + cellsInPanel] ?? from;
  if (!Object.hasOwn(DIRECTIONS, key)) return undefined;

  const [dx, dy] = DIRECTIONS[key];
  const [x, y] = centre(from);
  let [nearest, least] = [from, Infinity];
  for (const cell of cells) {
    const [cx, cy] = centre(cell);
    const ahead = (cx - x) * dx + (cy - y) * dy;
    const aside = Math.abs((cx - x) * dy + (cy - y) * dx);
    if (ahead > 2 && aside < 2 && ahead < least) [nearest, least] = [cell, ahead];
  }
  return nearest;
}
