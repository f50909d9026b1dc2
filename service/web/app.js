/* The service's single page. The URL fragment selects the view, so all URLs are relative and the
 * page works under any path prefix of a reverse proxy. */

import "./service.css";
import { routes } from "./routes.js";
import { ServiceError, callApi, serviceRoot } from "./api.js";
import { loadAssignmentView, loadHomeView } from "./assignment.js";
import { formatError, renderButton, renderButtonRow } from "./controls.js";
import { setServiceTime, updateCountdowns } from "./dates.js";
import { createElement, setChildren, showPage } from "../../judge/report/web/dom.js";
import { loadClassView } from "./live_class.js";
import { tr } from "../../judge/report/web/messages.js";
import { loadSubmissionView } from "./result.js";
import { loadRosterView, loadStudentView } from "./roster.js";
import { loadRejectedLinkView, renderSignIn, signOut } from "./sign_in.js";
import { loadStatusView } from "./status.js";
import { loadWorkView } from "./student_work.js";

/** @typedef {import("./api.js").CurrentUser} CurrentUser */
/** @typedef {import("../../judge/report/web/dom.js").Child} Child */
/** @typedef {import("./api.js").ViewContext} ViewContext */
/** @typedef {(view: ViewContext, ...names: string[]) => Promise<Child[]>} ViewLoader */

/**
 * The server does the authorisation; a view only displays its error.
 * @type {[RegExp, ViewLoader][]}
 */
const VIEWS = [
  [/^(?:#\/?)?$/, loadHomeView],
  [/^#\/assignments\/([^/]+)$/, loadAssignmentView],
  [/^#\/assignments\/([^/]+)\/class$/, loadClassView],
  [/^#\/assignments\/([^/]+)\/students\/([^/]+)$/, loadWorkView],
  [/^#\/submissions\/([^/]+)$/, loadSubmissionView],
  [/^#\/students$/, loadRosterView],
  [/^#\/students\/([^/]+)$/, loadStudentView],
  [/^#\/status$/, loadStatusView],
];

const COUNTDOWN_MS = 10000;

const mainElement = /** @type {HTMLElement} */ (document.querySelector("main"));
const localeSwitch = document.querySelector(".locales");
const topBar = createElement("header", "top-bar");
const offlineNotice = createElement(
  "p",
  { class: "offline callout warning", role: "status", hidden: true },
  tr("web.offline", "The connection is lost. Trying again…"),
);
let viewController = new AbortController();

function renderStaffLinks() {
  const sections = [
    [routes.home, tr("web.assignments", "Assignments")],
    [routes.roster, tr("web.students", "Students")],
    [routes.status, tr("web.queue", "Queue")],
  ];
  const current = sections.findLastIndex(([href]) => location.hash.startsWith(href));
  const links = sections.map(([href, text], index) =>
    createElement("a", { href, "aria-current": index === Math.max(0, current) && "true" }, text),
  );
  return createElement("nav", "sections", ...links);
}

/** @param {CurrentUser | null} me */
function drawTopBar(me) {
  const signOutButton = renderButton("link sign-out", tr("web.sign-out", "Sign out"), () =>
    signOut().then(() => {
      history.replaceState(null, "", serviceRoot);
      showView();
    }, showError),
  );
  const brand = createElement(
    "a",
    { class: "brand", href: routes.home },
    me ? me.course : "tilejudge",
  );
  const userName = me && createElement("bdi", "muted", me.name);
  const account = createElement(
    "div",
    "account small",
    userName,
    me?.has_session && signOutButton,
    localeSwitch,
  );
  setChildren(
    topBar,
    createElement("div", "", brand, me?.role === "staff" && renderStaffLinks(), account),
  );
}

/** @param {...Child} children */
function showContents(...children) {
  showPage(...children);
  mainElement.removeAttribute("aria-busy");
  const parts = [mainElement.querySelector("h1"), topBar.querySelector(".brand")];
  document.title = parts.flatMap((part) => (part ? [part.textContent] : [])).join(" · ");
}

/** @param {unknown} error */
function showError(error) {
  viewController.abort();
  const status = error instanceof ServiceError ? error.status : 0;
  if (status === 401) {
    drawTopBar(null);
    return showContents(renderSignIn(showView));
  }
  const title =
    status === 404 ? tr("web.not-found", "Not found") : tr("web.failed", "This cannot be shown");
  const actions = renderButtonRow(
    renderButton("primary", tr("web.try-again", "Try again"), showView),
    createElement("a", { href: routes.home }, tr("web.assignments", "Assignments")),
  );
  const cause = createElement("p", "", formatError(error));
  // Someone who is no longer on the roster cannot sign out, but may have another link.
  const isUnknownUser = status === 403 && !topBar.querySelector("bdi");
  showContents(
    createElement("section", "card stack sign-in", createElement("h1", "", title), cause, actions),
    isUnknownUser && renderSignIn(showView),
  );
}

/** @param {ViewContext} view */
function loadView(view) {
  for (const [pattern, load] of VIEWS) {
    const match = pattern.exec(location.hash);
    if (match) return load(view, ...match.slice(1).map(decodeURIComponent));
  }
  throw new ServiceError(404, tr("web.no-such-page", "There is no page at this address."));
}

/** Shows the view for location.hash. The old one stays until the new one has loaded. */
async function showView() {
  viewController.abort();
  viewController = new AbortController();
  const { signal } = viewController;
  /** @param {unknown} error */
  const fail = (error) => void (signal.aborted || showError(error));
  offlineNotice.hidden = true;
  mainElement.setAttribute("aria-busy", "true");
  try {
    // Fetched on each navigation, since another tab may have signed in as another user.
    /** @type {CurrentUser} */
    const me = await callApi("me", { signal });
    setServiceTime(me.now);
    drawTopBar(me);
    const children = await loadView({ me, signal, reload: showView, fail });
    if (!signal.aborted) showContents(...children);
  } catch (error) {
    fail(error);
  }
}

window.addEventListener("hashchange", async () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  await showView();
  scrollTo(0, 0);
  mainElement.focus({ preventScroll: true });
});
setInterval(updateCountdowns, COUNTDOWN_MS);
document.body.prepend(topBar, offlineNotice);
drawTopBar(null);

// A valid sign-in link redirects, so the path is /signin only if the link was rejected.
const isLinkRejected = location.pathname.endsWith("/signin");
const linkToken = new URLSearchParams(location.search).get("token") || "";
history.replaceState(history.state, "", serviceRoot + location.hash);
if (isLinkRejected) {
  loadRejectedLinkView(linkToken, showView).then((view) =>
    view ? showContents(view) : showView(),
  );
} else {
  showView();
}
