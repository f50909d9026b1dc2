/* Signing in and out. */

import { ServiceError, callApi, encodeUrl, fetchBody, serviceRoot } from "./api.js";
import {
  renderButton, renderButtonRow, renderCallout, renderField, renderForm, renderSubmitButton,
} from "./controls.js";
import { createElement } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";

/** @param {string} token */
function startSession(token) {
  const headers = { Accept: "application/json" };
  return fetchBody(serviceRoot + encodeUrl`signin?token=${token}`, { headers });
}

/**
 * @param {string} title
 * @param {import("../../judge/report/web/dom.js").Child} introduction
 * @param {() => void} onSignedIn
 */
function renderSignInCard(title, introduction, onSignedIn) {
  const tokenInput = createElement("input", {
    type: "password",
    required: true,
    autocomplete: "off",
  });

  async function signIn() {
    // A mail program may have broken the link across lines.
    await startSession(tokenInput.value.replace(/\s/g, "").replace(/^.*token=(\w*).*$/, "$1"));
    onSignedIn();
  }

  const form = renderForm(
    signIn,
    renderField(tr("web.token", "Or paste your link or token"), tokenInput),
    renderButtonRow(renderSubmitButton(tr("web.sign-in", "Sign in"))),
  );
  return createElement(
    "section",
    "card stack sign-in",
    createElement("h1", "", title),
    introduction,
    form,
  );
}

/** @param {() => void} onSignedIn */
export function renderSignIn(onSignedIn) {
  const advice = tr("web.sign-in-advice", "Open the personal link that your teacher gave you.");
  return renderSignInCard(tr("web.sign-in", "Sign in"), createElement("p", "", advice), onSignedIn);
}

/** @param {() => void} onSignedIn */
function renderInvalidLink(onSignedIn) {
  const advice = tr(
    "web.bad-link-advice",
    "Part of it may be missing, or a newer link may have replaced it. Open the whole link again, or ask your teacher for a new one. Nothing that you submitted is lost.",
  );
  const title = tr("web.bad-link", "This link does not work");
  return renderSignInCard(title, renderCallout("warning", advice), onSignedIn);
}

/**
 * @param {string} token
 * @param {string} conflict Names who is signed in, and whose link it is.
 * @param {() => void} onSignedIn
 */
function renderSwitchUser(token, conflict, onSignedIn) {
  async function switchUser() {
    await signOut();
    await startSession(token);
    onSignedIn();
  }
  const advice = tr(
    "web.switch-advice",
    "Switch only if the link is your own. Whoever owns it can read what you then submit.",
  );
  const form = renderForm(
    switchUser,
    renderButtonRow(
      renderSubmitButton(tr("web.switch", "Sign out and use this link")),
      renderButton("choice stay", tr("web.stay", "Stay signed in"), onSignedIn),
    ),
  );
  const title = createElement("h1", "", tr("web.switch-title", "Sign in as someone else?"));
  const explanation = [renderCallout("warning", conflict), createElement("p", "", advice)];
  return createElement("section", "card stack sign-in", title, ...explanation, form);
}

/**
 * Retries a `token` that the service has rejected, to get the error status.
 * @param {string} token
 * @param {() => void} onSignedIn
 * @returns {Promise<HTMLElement | null>} Null if the retry succeeds.
 */
export async function loadRejectedLinkView(token, onSignedIn) {
  try {
    await startSession(token);
    return null;
  } catch (error) {
    return error instanceof ServiceError && error.status === 409
      ? renderSwitchUser(token, error.message, onSignedIn)
      : renderInvalidLink(onSignedIn);
  }
}

/** Also deletes the drafts, since the computer may be shared. */
export async function signOut() {
  await callApi("signout", { method: "POST" });
  sessionStorage.clear();
}
