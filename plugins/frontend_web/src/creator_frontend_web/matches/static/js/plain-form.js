/** Reads the fields of plain-form.html. What is not of its kind is sent as text, for the server to refuse by name. */

/** @param {string} text @param {string | undefined} kind */
function parsed(text, kind) {
  if (kind === "text") return text;
  if ((kind === "integer" || kind === "number") && text && Number.isFinite(Number(text))) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {Element} place @returns {HTMLInputElement[]} */
const fieldsIn = (place) => [...place.querySelectorAll(":scope > fieldset, :scope > label > [name]")].map(asInput);
const asInput = (/** @type {Element} */ field) => /** @type {HTMLInputElement} */ (field);

/** @param {HTMLInputElement} field @returns {boolean} */
const isEmpty = (field) => (field.dataset.kind === "group" ? fieldsIn(field).every(isEmpty) : field.value === "");

/** @param {HTMLInputElement} field @returns {unknown} */
function readField(field) {
  const { kind, empty, items = "" } = field.dataset;
  if (empty && isEmpty(field)) return empty === "null" ? null : undefined;
  if (kind === "group") return read(field);
  if (kind !== "list") return parsed(field.value, kind);
  const kinds = items.split(" ");
  return (field.value ? field.value.split(",") : []).map((item, at) => parsed(item.trim(), kinds[at] ?? kinds[0]));
}

/** @param {Element} place  What holds the fields. */
export function read(place) {
  return Object.fromEntries(fieldsIn(place).map((field) => [field.name, readField(field)]));
}
