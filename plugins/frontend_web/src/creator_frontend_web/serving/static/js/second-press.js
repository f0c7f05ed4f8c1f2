/** Drops the second half of a double click or tap if it lands on another control than the first, or on another page. */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;
const LAST_TAP = "creator-last-tap";

let lastPressed = "";
let isSecondTap = false;

/** A browser counts clicks, but not every one counts taps, or does so from page to page. @param {PointerEvent} tap */
function followsATap({ screenX, screenY }) {
  try {
    const [x, y, time] = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "[]");
    sessionStorage.setItem(LAST_TAP, JSON.stringify([screenX, screenY, Date.now()]));
    return Math.abs(Date.now() - time) < DOUBLE_TAP_MS && Math.hypot(screenX - x, screenY - y) < DOUBLE_TAP_PIXELS;
  } catch {
    return false; // Its storage is blocked.
  }
}

addEventListener(
  "pointerup",
  (event) => {
    isSecondTap = event.pointerType === "touch" && followsATap(event);
  },
  { capture: true },
);

addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element ? event.target.closest("a, button, label, summary") : null;
    const pressed = control ? `${control.id} ${control.textContent}` : "";
    const isSecond = event.detail > 1 || (event.detail === 1 && isSecondTap);
    if (!isSecond) lastPressed = pressed;
    else if (control && pressed !== lastPressed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  { capture: true },
);
