/** Pause and speed, for whoever has two computers play. */

import { byId, html, input, onClick, say } from "./dom.js";
import { SPEEDS } from "./pace.js";
import { mountShortcuts } from "./shortcuts.js";
/** @import {Controller} from "./controller.js" */
/** @import {Timeline} from "./timeline.js" */
import { tr } from "./words.js";

/** @param {Controller} controller @param {Timeline} timeline @returns {() => void} What draws them. */
export function mountPaceControls(controller, timeline) {
  const { pace } = controller;
  const menu = input("speed");
  const toggle = () => controller.drives && pace.pause(!pace.paused);
  const change = (/** @type {number} */ step) => () =>
    controller.drives && pace.setSpeed(SPEEDS[SPEEDS.indexOf(pace.speed) + step] ?? pace.speed);
  menu.append(...SPEEDS.map((speed) => html("option", { value: speed }, tr("Speed {speed}×", { speed }))));
  menu.addEventListener("change", () => pace.setSpeed(Number(menu.value)));
  onClick("pause", toggle);
  mountShortcuts({ p: toggle, "-": change(-1), "+": change(1), "=": change(1) });
  /** Written only when it changes, since that would disturb a menu that is open. */
  let drawnSpeed = 0;

  return () => {
    const { drives } = controller;
    say("pause", drives ? (pace.paused ? tr("Resume") : tr("Pause")) : null);
    byId("pause").classList.toggle("primary", pace.paused);
    menu.hidden = !drives;
    if (drawnSpeed !== pace.speed) menu.value = String(pace.speed);
    drawnSpeed = pace.speed;
    const slowed = pace.isCrowded ? tr("The server is busy, so play is slower.") : null;
    say("pace-note", drives ? (pace.paused ? pace.reason || tr("Paused.") : slowed) : null);
    // In place of "is thinking", which it is not.
    const side = controller.match.sides[controller.match.to_move].label;
    if (drives && pace.paused && !timeline.past) say("status", tr("{side} is to play.", { side }));
  };
}
