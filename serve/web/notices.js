// Messages. They lie in a strip of their own below the text, so they cover nothing.

import { button, byId, element, icon } from "./dom.js";

const NEWS_LASTS = 8000; // ms
const shown = new Map();

/**
 * Shows `text` in place of the notice with the same `key`. A "problem" or an "offer" stays until it is dismissed.
 * `actions` maps the labels of buttons to their callbacks.
 */
export function notify(text, { kind = "news", key = text, actions = {} } = {}) {
  if (kind !== "news" && shown.get(key)?.firstChild.textContent === text) return;
  const close = button(icon("close"), () => dismiss(key), "quiet");
  close.ariaLabel = "Dismiss";
  const buttons = Object.entries(actions).map(([label, act]) => button(label, guarded(act)));
  const notice = element("div", { className: `notice ${kind}` }, element("p", {}, text), ...buttons, close);
  dismiss(key);
  shown.set(key, notice);
  byId("notices").prepend(notice);
  if (kind === "news") setTimeout(() => shown.get(key) === notice && dismiss(key), NEWS_LASTS);
}

export function dismiss(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}

export const report = (error) => notify(error.message, { kind: "problem" });

/** For a page that was asked for by a list that is out of date. The next list leads to another page. */
export const reportUnlessGone = (error) => error.status === 404 || report(error);

/** Wraps a callback so that its failure is shown. */
export const guarded = (act) => async (...args) => {
  try {
    await act(...args);
  } catch (error) {
    report(error);
  }
};
