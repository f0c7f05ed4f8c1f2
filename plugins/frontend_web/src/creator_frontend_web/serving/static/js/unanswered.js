/** The change of player that awaits its reply, where this tab after a reload, and every other, finds it. */

/** @typedef {{path: string, key: string, awaitedUntil: number}} Change */

const NAME = `creator-change ${new URL("../../..", import.meta.url).pathname}`;
const KEY_BYTES = 16;

/** With its body, which may hold a code and so is not stored. @type {{change: Change, body: string} | null} */
let own = null;

/** A browser may refuse its storage. @template T @param {(storage: Storage) => T} use */
function inStorage(use) {
  try {
    return [sessionStorage, localStorage].map(use);
  } catch {
    return [];
  }
}

/** @returns {Change | undefined} */
export const get = () =>
  own?.change ?? inStorage((storage) => JSON.parse(storage.getItem(NAME) ?? "null")).find(Boolean);

/** Whether this page has made that very request. @param {string} path @param {object} body */
export const is = (path, body) => own?.change.path === path && own.body === JSON.stringify(body);

/** Gives its key. @param {string} path @param {object} body @param {number} milliseconds  For which its maker waits. */
export function keep(path, body, milliseconds) {
  const chance = [...crypto.getRandomValues(new Uint8Array(KEY_BYTES))];
  const key = (is(path, body) && own?.change.key) || chance.map((n) => n.toString(16).padStart(2, "0")).join("");
  const change = { path, key, awaitedUntil: Date.now() + milliseconds };
  own = { change, body: JSON.stringify(body) };
  inStorage((storage) => storage.setItem(NAME, JSON.stringify(change)));
  return key;
}

export function stopWaiting() {
  if (own) keep(own.change.path, JSON.parse(own.body), 0);
}

export function forget() {
  own = null;
  inStorage((storage) => storage.removeItem(NAME));
}

/** @param {() => unknown} listener */
export function onForgottenElsewhere(listener) {
  addEventListener("storage", ({ key, newValue }) => key === NAME && newValue === null && listener());
}
