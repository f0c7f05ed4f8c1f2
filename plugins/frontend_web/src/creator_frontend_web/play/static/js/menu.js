/** The menu. A wide screen lays it open; elsewhere it is modal, so the tap that closes it presses nothing. */

import { byId, dialog, onClick } from "./dom.js";

export function mountMenu() {
  const [menu, frame] = [byId("about"), dialog("menu-dialog")];
  const home = menu.parentElement;
  byId("menu").hidden = false;
  onClick("menu", () => {
    frame.append(menu);
    frame.showModal();
  });
  frame.addEventListener("close", () => frame.open || home?.append(menu));
  // Captured, so that it has closed before an entry opens another dialog.
  frame.addEventListener(
    "click",
    ({ target }) => (target === frame || (target instanceof Element && target.closest("a, button"))) && frame.close(),
    { capture: true },
  );
}
