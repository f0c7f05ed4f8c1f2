/** Switches that this browser remembers. Where storage is blocked, they last until the page closes. */

export class Preference {
  #key;

  /** @param {string} name @param {boolean} initial */
  constructor(name, initial) {
    this.#key = `creator.v1.${name}`;
    this.on = initial;
    try {
      this.on = (localStorage.getItem(this.#key) ?? String(initial)) === "true";
    } catch {
      // The initial value stands.
    }
  }

  toggle() {
    this.on = !this.on;
    try {
      localStorage.setItem(this.#key, String(this.on));
    } catch {
      // The switch still works on this page.
    }
  }
}
