/** Pause and speed, for whoever has two computers play. */

/** @import {Controller} from "./controller.js" */
/** @import {Timeline} from "./timeline.js" */
import { byId, html, input, onClick, say } from "./dom.js";
import { SPEEDS } from "./pace.js";
import { mountShortcuts } from "./shortcuts.js";

/** @param {Controller} controller @param {Timeline} timeline @returns {() => void} What draws them. */
export function mountPaceControls(controller, timeline) {
  const { pace } = controller;
  const menu = input("speed");
  const toggle = () => controller.drives && pace.pause(pace.paused ? null : "Paused.");
  const change = (/** @type {number} */ step) => () =>
    controller.drives && pace.setSpeed(SPEEDS[SPEEDS.indexOf(pace.speed) + step] ?? pace.speed);
  menu.append(...SPEEDS.map((speed) => html("option", { value: speed }, `Speed ${speed}×`)));
  menu.addEventListener("change", () => pace.setSpeed(Number(menu.value)));
  onClick("pause", toggle);
  mountShortcuts({ p: toggle, "-": change(-1), "+": change(1), "=": change(1) });
  /** Written only when it changes, since that would disturb a menu that is open. */
  let drawnSpeed = 0;

  return () => {
    const { drives } = controller;
    say("pause", drives ? (pace.paused ? "Resume" : "Pause") : null);
    byId("pause").classList.toggle("primary", Boolean(pace.paused));
    menu.hidden = !drives;
    if (drawnSpeed !== pace.speed) menu.value = String(pace.speed);
    drawnSpeed = pace.speed;
    const slowed = pace.isCrowded ? "The server is busy, so play is slower." : null;
    say("pace-note", drives ? (pace.paused ?? slowed) : null);
    // In place of "is thinking", which it is not.
    if (drives && pace.paused && !timeline.past) say("status", `${controller.match.to_move} is to play.`);
  };
}
