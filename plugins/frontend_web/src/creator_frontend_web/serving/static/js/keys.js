/** Which key was pressed, whatever the keyboard's alphabet. */

/**
 * The key's name, with a letter in lower case. A key that types no ASCII, as under a Russian or
 * Greek layout, counts as the Latin letter that is printed on it too.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key = "", code }) {
  if (/[^ -~]/.test(key) && /^Key[A-Z]$/.test(code)) return code.slice(-1).toLowerCase();
  return key.length === 1 ? key.toLowerCase() : key;
}
