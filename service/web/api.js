/* Calls to the service. service/api/openapi.yaml describes the replies in full. */

import { formatMessage, tr } from "../../judge/report/web/messages.js";
import { capitalise } from "../../judge/report/web/record.js";

/**
 * @typedef {object} CurrentUser
 * @property {"student" | "staff"} role
 * @property {string} id
 * @property {string} name
 * @property {string} course
 * @property {string} now
 * @property {boolean} has_session
 *
 * @typedef {object} Summary
 * @property {number} id
 * @property {string} assignment
 * @property {string} student
 * @property {string} submitted_at
 * @property {"queued" | "running" | "done"} state
 * @property {string | null} verdict
 * @property {number | null} score
 * @property {number | null} max_score
 * @property {number} days_late
 * @property {boolean} by_staff
 * @property {boolean} counts
 * @property {boolean} [outdated]
 *
 * @typedef {import("../../judge/report/web/submission_view.js").SubmissionPage} SubmissionPage
 * @typedef {{number: number, name: string, size: number}} SourceFile
 * @typedef {Summary & SubmissionDetails} Submission
 * @typedef {object} SubmissionDetails
 * @property {number | null} position
 * @property {boolean} no_worker
 * @property {SourceFile[]} files
 * @property {SubmissionPage["submission"] | null} result
 * @property {SubmissionPage["notes"]} notes
 * @property {SubmissionPage["problem"]} problem
 *
 * @typedef {object} GradeStatus
 * @property {string | null} due
 * @property {string | null} closes
 * @property {number} attempts_used
 * @property {number | null} attempts_left
 * @property {number | null} score
 * @property {Summary | null} counted
 * @property {{due: string | null, attempts: number} | null} extension
 * @property {{score?: number, change?: number, reason: string} | null} adjustment
 *
 * @typedef {object} Assignment
 * @property {string} name
 * @property {string} title
 * @property {"upcoming" | "open" | "late" | "closed"} state
 * @property {string | null} opens
 * @property {number} penalty_per_day
 * @property {"best" | "last"} counts
 * @property {number | null} attempts
 * @property {boolean} own_boards
 * @property {number} max_score
 * @property {GradeStatus} standing
 *
 * @typedef {Assignment & AssignmentDetails} FullAssignment
 * @typedef {object} AssignmentDetails
 * @property {SubmissionPage["problem"]} problem
 * @property {{language: string, title: string, html: string}[]} statements
 * @property {{input: string, answer: string}[]} samples
 * @property {{title: string, extensions: string[]}[]} languages
 * @property {{files: string[], main: string[]}} file_patterns
 * @property {boolean} no_worker
 *
 * @typedef {object} ViewContext Lives from navigation to a view until the next navigation.
 * @property {CurrentUser} me
 * @property {AbortSignal} signal Aborted when the user leaves the view.
 * @property {() => void} reload Loads the view again.
 * @property {(error: unknown) => void} fail Replaces the view with an error.
 */

const RETRY_MS = 3000;
/** Prevents a busy loop: a service that is shutting down answers a long poll immediately. */
const MIN_POLL_INTERVAL_MS = 500;

/** The service's URL with a trailing slash. Behind a proxy it may have a path. */
export const serviceRoot = location.origin + location.pathname.replace(/\/signin$|\/?$/, "/");

export class ServiceError extends Error {
  /**
   * @param {number} status 0 if no reply came.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
    this.isTemporary = status === 0 || status === 429 || status >= 500;
  }
}

/**
 * A template tag that applies encodeURIComponent to each value.
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 */
export function encodeUrl(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * Returns the query that selects `student`. An empty `student` selects the caller.
 * @param {string} student
 */
export const getStudentQuery = (student) => (student ? encodeUrl`student=${student}` : "");

/** @param {string} path Beneath /api/v1. */
export const getApiUrl = (path) => `${serviceRoot}api/v1/${path}`;

/**
 * An error response that is not application/problem+json comes from a proxy.
 * @param {Response} response
 * @param {Blob} body
 */
async function parseError(response, body) {
  if (body.type.startsWith("application/problem+json")) {
    const problem = JSON.parse(await body.text());
    return new ServiceError(response.status, capitalise(formatMessage(problem) || problem.detail));
  }
  const message = tr("web.proxy-error", "The server answered with error %d.", response.status);
  return new ServiceError(response.status, message);
}

/**
 * Returns the response body. Throws ServiceError on a network error or an error status.
 * @param {string} url
 * @param {RequestInit} options
 */
export async function fetchBody(url, options = {}) {
  let response, body;
  try {
    response = await fetch(url, options);
    body = await response.blob();
  } catch (error) {
    if (options.signal?.aborted) throw error;
    const message = tr("web.unreachable", "The service cannot be reached. Check your connection.");
    throw new ServiceError(0, message);
  }
  if (!response.ok) throw await parseError(response, body);
  return body;
}

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<any>} The response's JSON, or null if it has no body.
 */
export async function callApi(path, options = {}) {
  const text = await (await fetchBody(getApiUrl(path), options)).text();
  return text ? JSON.parse(text) : null;
}

/**
 * @param {ViewContext} view
 * @param {string} path
 */
export const fetchJson = ({ signal }, path) => callApi(path, { signal });

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Repeats `step` until it returns false or `view.signal` aborts. After a temporary error, shows
 * the offline notice and retries.
 * @param {ViewContext} view
 * @param {() => Promise<boolean>} step
 */
export async function poll(view, step) {
  const notice = /** @type {HTMLElement} */ (document.querySelector(".offline"));
  for (let shouldContinue = true; shouldContinue && !view.signal.aborted;) {
    try {
      // `step` may be a long poll, so a short request detects the end of an outage.
      if (!notice.hidden) await fetchJson(view, "me");
      notice.hidden = true;
      [shouldContinue] = await Promise.all([step(), sleep(MIN_POLL_INTERVAL_MS)]);
    } catch (error) {
      if (!(error instanceof ServiceError && error.isTemporary)) return view.fail(error);
      notice.hidden = false;
      // Jitter keeps the clients from all retrying at once.
      await sleep(RETRY_MS * (0.5 + Math.random()));
    }
  }
}
