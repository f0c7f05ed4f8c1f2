// An engine for CREATOR: each turn arrives as a line of JSON, and is answered with one.
import { createInterface } from "node:readline";

const place = (square) => [square.charCodeAt(0), Number(square.slice(1))];

function distance(a, b) {
  const [[ax, ay], [bx, by]] = [place(a), place(b)];
  return Math.max(Math.abs(ax - bx), Math.abs(ay - by));
}

// Fill a target square, knock the enemy off one, or else come closer to a missing one.
function choose({ moves, team, pawns, targets }) {
  const enemy = team === "BLUE" ? "RED" : "BLUE";
  const missing = targets[team].filter((square) => !pawns[team].includes(square));
  const placed = targets[enemy].filter((square) => pawns[enemy].includes(square));
  const away = (square) => Math.min(...missing.map((gap) => distance(square, gap)));

  function worth(move) {
    const [from, to] = move.split("-");
    const gain = Number(targets[team].includes(to)) - Number(targets[team].includes(from));
    return 100 * gain + 110 * Number(placed.includes(to)) + away(from) - away(to);
  }

  const worths = moves.map(worth);
  return moves[worths.indexOf(Math.max(...worths))];
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.type === "turn") console.log(JSON.stringify({ move: choose(message) }));
}
