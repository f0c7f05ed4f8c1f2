/**
 * Messages in the page's language, as `cc.tr` and its kin make them in Python. They are only ever text.
 * A value is put in as it is given, so pass a figure or a date through the functions below.
 */

/** @typedef {Record<string, string | number>} Values */

/** The page has loaded these, unless it is in English. @type {{code?: string, forms?: Record<string, string[]>, plurals?: number[]}} */
const { code = "en", forms = {}, plurals = [] } = /** @type {any} */ (globalThis).creatorWords ?? {};

export const LANGUAGE = code;

const PLACEHOLDER = /\{(\w+)\}/;

/** @param {string} key */
const formsOf = (key) => (Object.hasOwn(forms, key) ? forms[key] : []);

/** @template T @param {string} form @param {Record<string, T>} values */
const pieces = (form, values) =>
  form
    .split(PLACEHOLDER)
    .map((piece, place) => (place % 2 === 0 ? piece : Object.hasOwn(values, piece) ? values[piece] : `{${piece}}`));

/** @param {string} text @param {Values} values */
export const tr = (text, values = {}) => pieces(formsOf(text)[0] ?? text, values).join("");

/** For English with several meanings. @param {string} context @param {string} text @param {Values} values */
export const trc = (context, text, values = {}) => pieces(formsOf(`${context}\x04${text}`)[0] ?? text, values).join("");

/** Fills `{count}` too. @param {string} one @param {string} many @param {number} count @param {Values} values */
export function trn(one, many, count, values = {}) {
  const form = formsOf(one)[plurals[count < 200 ? count : 100 + (count % 100)]] ?? (count === 1 ? one : many);
  return pieces(form, { ...values, count: figure(count) }).join("");
}

/** A message with elements among its values, to append. @param {string} text @param {Record<string, Node | string>} values */
export const trNodes = (text, values) => pieces(formsOf(text)[0] ?? text, values);

/** @param {number} value @param {number} decimals */
export function figure(value, decimals = 0) {
  // The first use of a locale takes as long as drawing a page.
  if (Math.abs(value) < 1000 && (LANGUAGE === "en" || !decimals)) return value.toFixed(decimals);
  return value.toLocaleString(LANGUAGE, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** @param {number} share  From 0 to 1. */
export const percent = (share) =>
  LANGUAGE === "en" ? `${Math.round(share * 100)}%` : share.toLocaleString(LANGUAGE, { style: "percent" });

/** The browser's own kind of the page's language, if it has one: English has several ways to write a date. */
const locale = () => navigator.languages.find((each) => each.split("-")[0] === LANGUAGE) ?? LANGUAGE;

/** @param {number} seconds  Since 1970. @param {Intl.DateTimeFormatOptions} style */
export const dated = (seconds, style = { dateStyle: "medium" }) =>
  new Date(seconds * 1000).toLocaleString(locale(), style);

/** Such as `a, b and c`. @param {string[]} items */
export const listed = (items) =>
  items.length < 2
    ? items.join("")
    : tr("{first} and {last}", { first: items.slice(0, -1).join(", "), last: items[items.length - 1] });
