// The pages that this tab has opened. It shows whether all are saved, and carries what is not across a reload.

import { byId, count, saveFile, setText } from "./dom.js";
import { dismiss, notify } from "./notices.js";
import { OpenPage } from "./open_page.js";

const PAGES_KEPT = 30; // with their steps to undo
const DRAFT_AFTER = 2000; // ms; for a tab that crashes, since one that reloads gives notice
const LABELS = { failed: "Not saved", disputed: "Choose a text", saving: "Saving…", saved: "Saved" }; // worst first

export class OpenPages {
  #pages = new Map();
  #draftTimer = null;

  /** `visit(id, lineId)` shows a page. */
  constructor(source, visit) {
    Object.assign(this, { source, visit, draftKey: `htr-unsaved-1:${source.name}` });
    for (const [id, draft] of JSON.parse(sessionStorage.getItem(this.draftKey)) ?? []) {
      Object.assign(this.get(id), draft).save();
    }
    addEventListener("beforeunload", (event) => {
      if (!this.#unsaved().length) return;
      this.saveAll();
      event.preventDefault();
    });
    addEventListener("pagehide", this.#keepDrafts);
    document.addEventListener("visibilitychange", () => this.saveAll());
    this.#show();
  }

  get(id) {
    const page = this.#pages.get(id) ?? new OpenPage(this.source, id);
    page.addEventListener("saving", this.#show);
    this.#pages.delete(id);
    for (const old of [...this.#pages.values()].slice(0, -PAGES_KEPT)) {
      if (old.saveState === "saved") this.#pages.delete(old.id);
    }
    this.#pages.set(id, page);
    return page;
  }

  /** Resolves to whether everything is now in the files. */
  async saveAll() {
    await Promise.all(this.#unsaved().map((page) => page.save()));
    await Promise.all(this.#unsaved().map((page) => page.failure || page.save())); // after a merge
    return !this.#unsaved().length;
  }

  #unsaved() {
    return [...this.#pages.values()].filter((page) => page.saveState !== "saved");
  }

  #nameOf(page) {
    return this.source.summaries.get(page.id)?.name ?? page.info?.name ?? page.id;
  }

  #show = () => {
    const unsaved = this.#unsaved();
    const inState = (state) => unsaved.filter((page) => page.saveState === state);
    const worst = Object.keys(LABELS).find((state) => inState(state).length) ?? "saved";
    byId("save-state").className = worst;
    setText(byId("save-state"), LABELS[worst]);
    this.#showFailure(inState("failed"));
    this.#showDispute(inState("disputed")[0]);
    this.#draftTimer ??= setTimeout(this.#keepDrafts, DRAFT_AFTER);
  };

  #keepDrafts = () => {
    this.#draftTimer = clearTimeout(this.#draftTimer);
    try {
      const drafts = this.#unsaved().map(({ id, base, content, unconfirmed }) => [id, { base, content, unconfirmed }]);
      if (drafts.length) sessionStorage.setItem(this.draftKey, JSON.stringify(drafts));
      else sessionStorage.removeItem(this.draftKey);
    } catch {
      sessionStorage.removeItem(this.draftKey); // the storage is full; leaving the page still asks first
    }
  };

  #showFailure(pages) {
    if (!pages.length) return dismiss("unsaved");
    const which = pages.length > 1 ? count(pages.length, "page") : this.#nameOf(pages[0]);
    const textOf = (page) => [this.#nameOf(page), ...page.lines.map((line) => line.text), "\n"].join("\n");
    const actions = { "Download the text": () => saveFile(new Blob(this.#unsaved().map(textOf)), "unsaved.txt") };
    const text = `Not saved: ${which}. ${pages[0].failure.message} Your typing is kept in this tab, which keeps trying.`;
    notify(text, { kind: "problem", key: "unsaved", actions });
  }

  #showDispute(page) {
    if (!page) return dismiss("disputed");
    const actions = { "Show the line": () => this.visit(page.id, page.lines.find((line) => line.rival !== null).id) };
    notify(`A line of ${this.#nameOf(page)} was also corrected elsewhere.`, { kind: "problem", key: "disputed", actions });
  }
}
