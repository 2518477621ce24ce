// The folder that the server was started with: its routes, and the list of its pages, kept fresh by polling.
// It raises "change" when the list has changed. A page's summary is as the server sends it.

import { request, requestBlob, requestFile, requestJson } from "./api.js";
import { dismiss, notify } from "./notices.js";

const POLL_EVERY = 1000; // ms

const pagePath = (id, rest = "") => `v1/pages/${encodeURIComponent(id)}${rest}`;
const post = (path, json) => requestJson(path, { method: "POST", json });

export class Folder extends EventTarget {
  canCorrect = true;
  order = [];
  summaries = new Map();
  #polling = Promise.resolve();

  /** Returns null if the server has no folder. */
  static async open() {
    const listing = await requestJson("v1/pages");
    return listing.folder === null ? null : new Folder(listing);
  }

  constructor(listing) {
    super();
    this.name = listing.folder;
    this.#take(listing);
    this.#pollForEver();
  }

  async #pollForEver() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_EVERY));
      await this.poll();
    }
  }

  poll() {
    const ask = async () => this.#take(await requestJson("v1/pages", { query: { since: this.cursor } }));
    return (this.#polling = this.#polling.then(ask).catch((error) => {
      this.cursor = undefined; // a server that starts again counts anew
      this.#showProblem(error.message);
    }));
  }

  #take({ cursor, problem, order, pages, learning }) {
    const isNews = order || pages.length || JSON.stringify(learning) !== JSON.stringify(this.learning);
    Object.assign(this, { cursor, learning, order: order ?? this.order });
    for (const page of pages) this.summaries.set(page.id, page);
    this.#showProblem(problem);
    if (isNews) this.dispatchEvent(new Event("change"));
  }

  #showProblem(problem) {
    if (problem === this.problem) return;
    this.problem = problem;
    if (problem) notify(problem, { kind: "problem", key: "folder" });
    else dismiss("folder");
  }

  page = (id) => requestJson(pagePath(id));
  image = (id, signal) => requestBlob(pagePath(id, "/image"), { signal });
  thumbnail = (id, signal) => requestBlob(pagePath(id, "/thumbnail"), { signal });
  save = (id, version, content) => requestJson(pagePath(id), { method: "PUT", json: { version, content } });
  read = async (id, lines) => (await post(pagePath(id, "/read"), { lines })).content;
  find = async (id, turn) => (await post(pagePath(id, "/find"), { turn })).content;
  search = (q, limit) => requestJson("v1/search", { query: { q, limit } });
  takeIn = async (record) => (await post("v1/imports", record)).pages;

  /** Returns the number of pages left out. */
  async download(format, page) {
    return Number((await requestFile("v1/download", { query: { format, page } })).headers.get("X-Pages-Left-Out"));
  }

  async reorder(order) {
    await request("v1/order", { method: "PUT", json: order });
    await this.poll();
  }

  async learn(method, action = "") {
    await request(`v1/learning${action}`, { method });
    await this.poll();
  }

  /** Saves dropped files, each {file, path}, and yields {path, error} after each. */
  async *add(files, signal) {
    // What describes a page goes first, or the server would start to read the page without it.
    const describes = ({ path }) => /\.(xml|txt)$/i.test(path);
    for (const { file, path } of files.toSorted((a, b) => describes(b) - describes(a))) {
      const url = `v1/files/${path.split("/").map(encodeURIComponent).join("/")}`;
      yield await requestJson(url, { method: "PUT", body: file, signal }).then(() => ({ path }), (error) => ({ path, error }));
    }
  }
}
