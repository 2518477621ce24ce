// The list of pages. Only the rows in sight exist, so that thousands of pages cost no more than twenty.

import { byId, count, element, percent, setChildren, setText, showBlob } from "./dom.js";
import { guarded } from "./notices.js";

const ROW_HEIGHT = 76; // pixels, as in the style sheet
const SPARE_ROWS = 4;
const THUMBNAILS_AT_ONCE = 2; // a browser has six connections, and saving must never wait for one
const PAGE_TYPE = "application/x-htr-page";

const errorRate = ({ state, errors, words }) => (state === "failed" ? 2 : errors === null || errors === undefined ? -1 : errors / (words || 1));

export const linkTo = (page, line) => `#${new URLSearchParams({ page, ...(line && { line }) })}`;

export class PageList {
  ids = []; // as shown
  currentId = null;
  #rows = new Map();
  #loading = 0;

  constructor(source) {
    Object.assign(this, { source, list: byId("page-list"), scroller: byId("page-scroller"), order: byId("page-order") });
    this.scroller.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.scroller);
    this.order.addEventListener("change", () => {
      this.ids = [];
      this.update();
      this.scroller.scrollTop = 0;
    });
    this.list.addEventListener("dragstart", (event) => event.dataTransfer.setData(PAGE_TYPE, event.target.closest("li").dataset.id));
    this.list.addEventListener("dragover", (event) => this.#isInFileOrder && event.dataTransfer.types.includes(PAGE_TYPE) && event.preventDefault());
    this.list.addEventListener("drop", guarded((event) => {
      const [id, target] = [event.dataTransfer.getData(PAGE_TYPE), event.target.closest("li")?.dataset.id];
      event.preventDefault();
      return id && target && this.#moveTo(id, this.ids.indexOf(target));
    }));
  }

  get #isInFileOrder() {
    return this.order.value === "files";
  }

  update() {
    const { order, summaries } = this.source;
    if (this.#isInFileOrder) {
      this.ids = order;
    } else {
      // Pages keep their place while they are corrected, or "next page" would go round in circles.
      const [present, shown] = [new Set(order), new Set(this.ids)];
      const added = order.filter((id) => !shown.has(id)).sort((a, b) => errorRate(summaries.get(b)) - errorRate(summaries.get(a)));
      this.ids = [...this.ids.filter((id) => present.has(id)), ...added];
    }
    const pages = order.map((id) => summaries.get(id));
    const sum = (key) => pages.reduce((total, page) => total + (page[key] ?? 0), 0);
    const unread = pages.filter(({ state }) => state === "waiting" || state === "reading").length;
    const work = unread ? `${unread.toLocaleString("en")} to read` : sum("lines") && `${sum("checked").toLocaleString("en")} of ${count(sum("lines"), "line")} checked`;
    setText(byId("collection-progress"), [count(pages.length, "page"), work].filter(Boolean).join(" · "));
    this.list.style.height = `${this.ids.length * ROW_HEIGHT}px`;
    this.#draw();
  }

  select(id) {
    this.currentId = id;
    const top = this.ids.indexOf(id) * ROW_HEIGHT;
    this.scroller.scrollTop = Math.min(Math.max(this.scroller.scrollTop, top + ROW_HEIGHT - this.scroller.clientHeight), top);
    this.#draw();
  }

  neighbour(by) {
    return this.ids[this.ids.indexOf(this.currentId) + by];
  }

  canMove = (by) => this.#isInFileOrder && Boolean(this.currentId && this.neighbour(by));
  move = (by) => this.#moveTo(this.currentId, this.ids.indexOf(this.currentId) + by);

  #moveTo(id, index) {
    return this.source.reorder(this.ids.filter((other) => other !== id).toSpliced(index, 0, id));
  }

  #draw() {
    const { scrollTop, clientHeight } = this.scroller;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const ids = clientHeight ? this.ids.slice(first, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS) : [];
    this.#rows = new Map(ids.map((id) => [id, this.#rows.get(id) ?? byId("page-template").content.firstElementChild.cloneNode(true)]));
    ids.forEach((id, index) => this.#fill(this.#rows.get(id), this.source.summaries.get(id), first + index));
    setChildren(this.list, [...this.#rows.values()]);
    this.#loadThumbnails();
  }

  #fill(row, page, index) {
    const part = (selector) => row.querySelector(selector);
    Object.assign(row, { className: page.state, ariaPosInSet: index + 1, ariaSetSize: this.ids.length });
    row.dataset.id = page.id;
    row.style.top = `${index * ROW_HEIGHT}px`;
    Object.assign(part("a"), { href: linkTo(page.id), title: page.problem ?? page.name, ariaCurrent: page.id === this.currentId ? "page" : null });
    setText(part(".name"), page.name.split("/").at(-1));
    setText(part(".facts"), factsOf(page));
    part(".bar").hidden = !page.lines || page.state !== "ready";
    part(".bar span").style.width = percent(page.checked / (page.lines || 1));
  }

  #loadThumbnails() {
    for (const [id, row] of this.#rows) {
      const { state } = this.source.summaries.get(id);
      const isDue = !row.querySelector("img") && row.dataset.tried !== state;
      if (!isDue || this.#loading >= THUMBNAILS_AT_ONCE) continue;
      row.dataset.tried = state;
      this.#loading++;
      const show = (blob) => showBlob(row.querySelector(".thumbnail").appendChild(element("img", { alt: "", draggable: false })), blob);
      // A page without one says why itself.
      this.source.thumbnail(id).then((blob) => row.querySelector("img") || show(blob), () => {}).finally(() => {
        this.#loading--;
        this.#loadThumbnails();
      });
    }
  }
}

function factsOf({ state, problem, lines, checked, errors }) {
  if (state === "failed") return problem;
  if (state !== "ready") return state === "reading" ? "Reading…" : "Waiting";
  if (lines === null) return "";
  if (!lines) return "No lines";
  if (checked === lines) return "All checked";
  return `${checked} of ${lines}${errors === null ? "" : ` · ≈ ${count(Math.round(errors), "error")}`}`;
}
