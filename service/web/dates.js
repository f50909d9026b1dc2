/* Dates, in the user's time zone and relative to the server's clock. */

import { createElement } from "../../judge/report/web/dom.js";
import { pageLocale, tr } from "../../judge/report/web/messages.js";

const MINUTE_MS = 60 * 1000;
const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** The user's regional variant of pageLocale, such as en-GB, sets the date format. */
const dateLocale = navigator.languages.find((tag) => tag.startsWith(pageLocale)) || pageLocale;

let clockOffsetMs = 0;

/**
 * Records the offset to the server's clock, since the client's clock may be wrong.
 * @param {string} now
 */
export function setServiceTime(now) {
  clockOffsetMs = Date.parse(now) - Date.now();
}

/** @param {string} time */
export const getMsUntil = (time) => Date.parse(time) - Date.now() - clockOffsetMs;

/**
 * @param {string} time
 * @param {Intl.DateTimeFormatOptions} options
 */
export function formatDate(time, options = {}) {
  const date = new Date(time);
  return date.toLocaleString(dateLocale, {
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    ...options,
  });
}

/** @param {string} time */
export const formatDeadline = (time) =>
  formatDate(time, { weekday: "short", timeZoneName: "short" });

/**
 * Rounds down, so that it never overstates the remaining time.
 * @param {string} deadline
 */
function formatTimeLeft(deadline) {
  const ms = getMsUntil(deadline);
  const [days, hours, minutes] = [DAY_MS, HOUR_MS, MINUTE_MS].map((unit) => Math.floor(ms / unit));
  if (days >= 2) return tr("web.days-left", "%d {day|days} left", days);
  if (hours >= 2) return tr("web.hours-left", "%d {hour|hours} left", hours);
  if (minutes >= 1) return tr("web.minutes-left", "%d {minute|minutes} left", minutes);
  return ms >= 0
    ? tr("web.seconds-left", "Less than a minute left")
    : tr("web.time-is-up", "The deadline has passed");
}

/** @param {string} deadline */
export const renderCountdown = (deadline) =>
  createElement("time", { class: "countdown", datetime: deadline }, formatTimeLeft(deadline));

export function updateCountdowns() {
  for (const node of document.querySelectorAll(".countdown")) {
    node.textContent = formatTimeLeft(node.getAttribute("datetime") || "");
  }
}

/**
 * Formats `time` as the value of a datetime-local input.
 * @param {string} time
 */
export function formatDateField(time) {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

/**
 * Returns the last millisecond of the minute in `value`, in ISO 8601.
 * @param {string} value Of a datetime-local field.
 */
export const parseDeadlineField = (value) =>
  new Date(new Date(value).getTime() + MINUTE_MS - 1).toISOString();
