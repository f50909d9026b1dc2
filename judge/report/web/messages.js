/* Locale selection and message formatting: see docs/internals/messages.md. */

import { createElement } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

const LOCALE_NAMES = { en: "English", zh: "中文" };
const LOCALE_STORAGE_KEY = "tilejudge-locale";

/** A conversion as in "%2$ld", or a plural as in "{move|moves}". */
const FORMAT_FIELD = /(%%|%(?:\d+\$)?[.*\d]*[lz]*[a-z]|\{[^{|}]*\|[^{|}]*\})/;

/** Returns null if the browser denies storage; history.state then holds the locale. */
function getLocaleStorage() {
  try {
    return window.localStorage;
  } catch {
    return null;
  }
}

/** Returns the saved locale, or else the first supported one in navigator.languages. */
function selectLocale() {
  const storage = getLocaleStorage();
  const savedLocale = storage ? storage.getItem(LOCALE_STORAGE_KEY) : history.state?.locale;
  const languages = [savedLocale || "", ...navigator.languages].map((tag) => tag.split("-")[0]);
  return languages.find((language) => language in LOCALE_NAMES) || "en";
}

/** "en" or "zh". */
export const pageLocale = selectLocale();

/** @type {Map<string, string>} The format for each id. */
const translations = (() => {
  const script = /** @type {HTMLScriptElement} */ (document.getElementById("catalogues"));
  return new Map(Object.entries(JSON.parse(script.text)[pageLocale] || {}));
})();

/**
 * Splits `format` into chunks and substitutes `values`. Returns null if a value is missing.
 * @param {string} format
 * @param {Child[]} values
 */
function applyFormat(format, values) {
  let nextIndex = 0;
  let isSingular = false;
  const chunks = format.split(FORMAT_FIELD).map((chunk, index) => {
    if (index % 2 === 0) return chunk;
    if (chunk === "%%") return "%";
    if (chunk[0] === "{") return chunk.slice(1, -1).split("|")[isSingular ? 0 : 1];
    const value = values[chunk.includes("$") ? parseInt(chunk.slice(1), 10) - 1 : nextIndex++];
    if (/^[\d,.]+$/.test(String(value))) isSingular = String(value) === "1";
    return typeof value === "number" ? value.toLocaleString("en") : value;
  });
  return chunks.includes(undefined) ? null : chunks;
}

/**
 * Translates a message whose `values` may be nodes. `id` and `format` must be string literals.
 * @param {string} id
 * @param {string} format In English, with %s, %d and {one|many}.
 * @param {...Child} values
 */
export function trNodes(id, format, ...values) {
  return applyFormat(translations.get(id) || format, values) || [format];
}

/**
 * Like trNodes, but returns a string.
 * @param {string} id
 * @param {string} format
 * @param {...(string | number)} values
 */
export function tr(id, format, ...values) {
  return trNodes(id, format, ...values).join("");
}

/**
 * Formats the stored message in the members KEY, KEY_id and KEY_args of `object`. Returns the
 * English text if there is no translation, or no id, as in the results of release 0.1.0.
 * @param {any} object
 * @param {string} key
 * @returns {string}
 */
export function formatMessage(object, key = "message") {
  const id = object[`${key}_id`];
  /** @type {unknown[]} */
  const storedArguments = object[`${key}_args`] || [];
  const values = storedArguments.map((value) =>
    value instanceof Object ? formatMessage(value) : `${value}`,
  );
  const format = translations.get(id);
  const chunks = id === "sequence" ? values : format && applyFormat(format, values);
  return chunks ? chunks.join("") : object[key] || "";
}

/** @param {string} locale */
function switchLocale(locale) {
  const storage = getLocaleStorage();
  if (storage) storage.setItem(LOCALE_STORAGE_KEY, locale);
  else history.replaceState({ locale }, "");
  location.reload();
}

function showLocaleSwitch() {
  const buttons = Object.entries(LOCALE_NAMES).map(([lang, name]) => {
    const button = createElement(
      "button",
      { lang, "aria-pressed": `${lang === pageLocale}` },
      name,
    );
    button.addEventListener("click", () => switchLocale(lang));
    return button;
  });
  const attributes = { class: "locales small", "aria-label": tr("page.language", "Language") };
  document.body.prepend(createElement("nav", attributes, ...buttons));
  document.documentElement.lang = pageLocale === "zh" ? "zh-CN" : pageLocale;
}

showLocaleSwitch();
