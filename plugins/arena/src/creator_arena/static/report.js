// Steps through the run's games. It holds no rule: replays.py lists what each turn changed.
export {};

/** @typedef {[number: number, blue: number, red: number, formation: number, ending: number, replay: string | null]} Game */
/** @typedef {{id: string, start: string, targets: number[][]}} Formation */
/** @typedef {{board: number[], said: string, move: number[]}} Step */

const SIZE = 16;
const TEAMS = ["BLUE", "RED"];
const [ROLL, IS_RED, HAS_MOVE, HAS_CHANGES] = [7, 8, 16, 32];
const [PAWN, ANOTHER] = [3, 4];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [agentMenu, rivalMenu, gameMenu] = /** @type {HTMLSelectElement[]} */ (["agent", "rival", "game"].map(byId));
const slider = /** @type {HTMLInputElement} */ (byId("turn"));
/** @type {{agents: string[], formations: Formation[], endings: string[], games: Game[]}} */
const run = JSON.parse(byId("run").textContent ?? "");

let shown = run.games[0];
/** @type {Step[]} */
let steps = [];

/** @param {number} square */
const place = (square) => [square % SIZE, Math.floor(square / SIZE)];
/** @param {number} column */
const letter = (column) => String.fromCharCode(97 + column);
/** @param {number} square */
const squareName = (square) => `${letter(square % SIZE)}${Math.floor(square / SIZE) + 1}`;

/** The start, and the board after each turn. @param {Game} game @returns {Step[]} */
function stepsOf([, , , formation, , replay]) {
  let board = [...run.formations[formation].start].map((mark) => ".BR".indexOf(mark));
  /** @type {Step[]} */
  const found = [{ board, said: replay === null ? "This game's record cannot be replayed." : "The start.", move: [] }];
  const bytes = atob(replay ?? "");
  let at = 0;
  const read = () => bytes.charCodeAt(at++);
  while (at < bytes.length) {
    const head = read();
    const team = head & IS_RED ? 1 : 0;
    const move = head & HAS_MOVE ? [read(), read()] : [];
    let deed = "passed";
    board = [...board];
    if (move.length) {
      const [from, to] = move;
      deed = `moved ${squareName(from)} to ${squareName(to)}${board[to] ? ", capturing a pawn" : ""}`;
      [board[from], board[to]] = [0, team + 1];
    }
    for (let more = head & HAS_CHANGES; more; ) {
      const [square, content] = [read(), read()];
      board[square] = content & PAWN;
      more = content & ANOTHER;
    }
    found.push({ board, said: `${TEAMS[team]} rolled ${head & ROLL} and ${deed}.`, move });
  }
  return found;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {number} square @param {string} kind */
function tile(square, kind, inset = 0) {
  const [x, y] = place(square);
  return shape("rect", { x: x + inset, y: y + inset, width: 1 - 2 * inset, height: 1 - 2 * inset, class: kind });
}

/** The sides differ in shape as well as in colour. @param {number} square @param {number} team */
function pawn(square, team) {
  const [x, y] = place(square).map((each) => each + 0.5);
  const kind = `pawn ${TEAMS[team]}`;
  if (team) return shape("path", { d: `M${x} ${y - 0.42}l.42 .42l-.42 .42l-.42 -.42z`, class: kind });
  return shape("circle", { cx: x, cy: y, r: 0.34, class: kind });
}

/** @param {Step} step @param {number[][]} targets */
function drawBoard({ board, move }, targets) {
  const shapes = board.map((_, square) => tile(square, "square"));
  for (let line = 0; line < SIZE; line++) {
    shapes.push(shape("text", { x: line + 0.5, y: -0.3 }, letter(line)));
    shapes.push(shape("text", { x: -0.5, y: line + 0.68 }, String(line + 1)));
  }
  // Both outlines show on a square that the two targets share.
  for (const [team, own] of targets.entries()) {
    shapes.push(...own.map((square) => tile(square, `target ${TEAMS[team]}`, team ? 0.1 : 0.04)));
  }
  if (move.length) {
    const ends = move.map((square) => place(square).map((each) => each + 0.5));
    shapes.push(shape("path", { d: `M${ends.join("L")}`, class: "move" }), tile(move[1], "move"));
  }
  shapes.push(...board.flatMap((content, square) => (content ? [pawn(square, content - 1)] : [])));
  byId("board").replaceChildren(...shapes);
}

/** @param {number} wanted */
function showTurn(wanted) {
  const turn = Math.max(0, Math.min(wanted, steps.length - 1));
  const [step, { targets }] = [steps[turn], run.formations[shown[3]]];
  slider.value = String(turn);
  drawBoard(step, targets);
  byId("said").textContent = `Turn ${turn} of ${steps.length - 1}. ${step.said}`;
  targets.forEach((own, team) => {
    const held = own.filter((square) => step.board[square] === team + 1).length;
    byId(team ? "red-held" : "blue-held").textContent = `(${TEAMS[team]}) holds ${held} of ${own.length}`;
  });
}

/** @param {number} agent @returns {Game[]} */
const gamesOf = (agent) => run.games.filter(([, blue, red]) => blue === agent || red === agent);
/** @param {Game} game @param {number} agent */
const rivalIn = ([, blue, red], agent) => (blue === agent ? red : blue);

/** @param {HTMLSelectElement} menu @param {number[]} agents @param {number} chosen */
function listAgents(menu, agents, chosen) {
  const sorted = [...new Set(agents)].sort((a, b) => a - b);
  menu.replaceChildren(...sorted.map((each) => new Option(run.agents[each], String(each))));
  menu.value = String(chosen);
}

/** @param {Game} game @param {number} agent The side whose name goes in the first menu. */
function showGame(game, agent) {
  const [number, blue, red, , ending] = game;
  const [own, rival] = [gamesOf(agent), rivalIn(game, agent)];
  listAgents(
    agentMenu,
    run.games.flatMap((each) => [each[1], each[2]]),
    agent,
  );
  listAgents(
    rivalMenu,
    own.map((each) => rivalIn(each, agent)),
    rival,
  );
  gameMenu.replaceChildren();
  for (const each of own.filter((each) => rivalIn(each, agent) === rival)) {
    const [verdict] = run.endings[each[4]].split("\n");
    const side = TEAMS[each[1] === agent ? 0 : 1];
    gameMenu.add(new Option(`${each[0]}. ${run.formations[each[3]].id}, as ${side}: ${verdict}`, String(each[0])));
  }
  gameMenu.value = String(number);
  byId("blue").textContent = run.agents[blue];
  byId("red").textContent = run.agents[red];
  byId("ending").textContent = `Result: ${run.endings[ending]}`;
  shown = game;
  steps = stepsOf(game);
  slider.max = String(steps.length - 1);
  showTurn(0);
}

/** From a menu. The address then names the game, for a reload. @param {Game | undefined} game */
function choose(game) {
  if (!game) return;
  showGame(game, Number(agentMenu.value));
  history.replaceState(null, "", `#game-${game[0]}`);
}

function chooseMeeting() {
  const [agent, rival] = [Number(agentMenu.value), Number(rivalMenu.value)];
  const own = gamesOf(agent);
  choose(own.find((each) => rivalIn(each, agent) === rival) ?? own[0]);
}

function followAddress() {
  const game = run.games.find(([number]) => location.hash === `#game-${number}`);
  if (!game) return;
  showGame(game, game[1]);
  byId("viewer").scrollIntoView();
  slider.focus({ preventScroll: true });
}

/** @type {Record<string, () => number>} */
const TURN_AFTER = {
  first: () => 0,
  back: () => slider.valueAsNumber - 1,
  next: () => slider.valueAsNumber + 1,
  last: () => steps.length - 1,
};
for (const [id, turn] of Object.entries(TURN_AFTER)) byId(id).addEventListener("click", () => showTurn(turn()));
byId("viewer").addEventListener("keydown", (event) => {
  const id = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" }[event.key];
  if (!id || !(event.target instanceof HTMLButtonElement) || event.altKey || event.metaKey) return;
  event.preventDefault();
  showTurn(TURN_AFTER[id]());
});
slider.addEventListener("input", () => showTurn(slider.valueAsNumber));
agentMenu.addEventListener("change", chooseMeeting);
rivalMenu.addEventListener("change", chooseMeeting);
gameMenu.addEventListener("change", () => choose(run.games.find(([number]) => String(number) === gameMenu.value)));
addEventListener("hashchange", followAddress);
// A link to the game that the address already names changes no address.
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.href === location.href) followAddress();
});

if (shown) showGame(shown, shown[1]);
followAddress();
