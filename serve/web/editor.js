// The open page: its scan beside its text, and what can be done to its lines.

import { byId, count, element, setText } from "./dom.js";
import * as edits from "./edits.js";
import { Frame } from "./geometry.js";
import { LineList } from "./line_list.js";
import { isChecked, lineFrom, newId, tidy } from "./lines.js";
import { dismiss, guarded, notify, reportUnlessGone } from "./notices.js";
import { Outlines } from "./outlines.js";
import { Viewer } from "./viewer.js";

const STATES = { waiting: "This page is next to be read…", reading: "Reading this page…" };
const HINTS = {
  select: "",
  add: "Drag a box around the line.",
  reshape: "Drag a handle, a corner or the whole line. The hollow handle tilts it.",
};

export class Editor extends EventTarget {
  page = null;
  #scan = null;
  #visit = new AbortController();

  constructor() {
    super();
    this.viewer = new Viewer(byId("scan"));
    this.list = new LineList((line) => this.#isFollowing && this.viewer.reveal(line.polygon));
    this.outlines = new Outlines(this.viewer, {
      select: (line) => this.#focusInPlace(line),
      add: guarded((outline) => this.#add(outline)),
      reshape: guarded((line, outline) => this.#reshape(line, outline)),
    });
    // Typing goes on in its line after the scan was dragged. On a tablet, that would call up the keyboard.
    byId("scan").addEventListener("pointerup", ({ pointerType }) => {
      if (pointerType === "mouse") this.list.row?.field.focus({ preventScroll: true });
    });
  }

  #isFollowing = true; // false while the user works on the scan, which must then keep still

  /** Shows a page. When its lines are there the cursor goes to `lineId`, unless the user has put it elsewhere by then. */
  async open(page, lineId) {
    if (page !== this.page) {
      this.close();
      this.page = page;
      page.addEventListener("change", () => this.#show(), { signal: this.#visit.signal });
    }
    this.wanted = { lineId, from: document.activeElement };
    this.#show();
    await page.refresh();
  }

  close() {
    this.#visit.abort();
    this.#visit = new AbortController();
    if (this.#scan) URL.revokeObjectURL(this.#scan.image.src);
    if (byId("text").contains(document.activeElement)) document.activeElement.blur();
    this.page?.save();
    this.page = this.#scan = this.scanKey = null;
    this.viewer.close();
    this.setTool("select");
    dismiss("turned");
  }

  #show() {
    const { page } = this;
    const { problem, notices = [], width, height } = page.info ?? {};
    const state = page.isReady ? "ready" : page.info?.state;
    // A page that failed may be there after a new scan, and a scan may be replaced by one of another size.
    const scanKey = [width, height, state === "failed"].join();
    if (width && scanKey !== this.scanKey) this.#loadScan(scanKey).catch((error) => error.name === "AbortError" || state === "failed" || reportUnlessGone(error));
    if (this.viewer.size && this.viewer.turn !== page.content.turn) this.viewer.setTurn(page.content.turn);
    const isEmpty = state === "ready" && !page.lines.length;
    const emptiness = `This page has no lines.${page.isEditable ? " If it has writing, add them, or choose “Find the lines again” from ⋯." : ""}`;
    setText(byId("page-state"), state === "failed" ? `This page cannot be read. ${problem}` : isEmpty ? emptiness : (STATES[state] ?? ""));
    byId("page-state").className = state ?? "";
    const remarks = isEmpty || state !== "ready" ? [] : [...(problem ? [problem] : []), ...notices];
    byId("page-notices").replaceChildren(...remarks.map((text) => element("li", {}, text)));
    setText(byId("page-progress"), page.lines.length ? `${page.lines.filter(isChecked).length} of ${count(page.lines.length, "line")} checked` : "");
    this.list.show(page, this.#scan);
    this.outlines.show(page);
    this.dispatchEvent(new Event("change"));
    if (this.wanted && state === "ready") this.#placeCursor();
  }

  #placeCursor() {
    const { page, wanted } = this;
    this.wanted = null;
    const isElsewhere = ![wanted.from, document.body].includes(document.activeElement) || document.querySelector("dialog[open]");
    const line = page.line(wanted.lineId) ?? page.current ?? page.lines.find((other) => !isChecked(other)) ?? page.lines[0];
    // On a tablet, a cursor would call up the keyboard on every page.
    if (isElsewhere || (matchMedia("(pointer: coarse)").matches && !wanted.lineId)) page.select(line?.id);
    else this.list.focus(line);
  }

  async #loadScan(key) {
    const { page } = this;
    const { signal } = this.#visit;
    const { width, height } = page.info;
    this.scanKey = key;
    const image = element("img", { src: URL.createObjectURL(await page.source.image(page.id, signal)) });
    await image.decode();
    if (signal.aborted) return URL.revokeObjectURL(image.src);
    this.#scan = { image, width, height };
    await this.viewer.open(image.src, { width, height }, page.content.turn);
    if (signal.aborted) return;
    this.#show();
    if (page.current) this.viewer.reveal(page.current.polygon);
  }

  #focusInPlace(line) {
    this.#isFollowing = false;
    this.list.focus(line);
    this.#isFollowing = true;
  }

  setTool(tool) {
    this.outlines.tool = byId("scan").dataset.tool = tool;
    this.outlines.cancel();
    setText(byId("tool-hint"), HINTS[tool]);
    this.dispatchEvent(new Event("change"));
  }

  toggleTool(tool) {
    this.setTool(this.outlines.tool === tool ? "select" : tool);
  }

  #add(outline) {
    const line = lineFrom({ ...outline, id: newId(), text: "" });
    this.page.change(edits.inserted(this.page.content, line));
    this.setTool("select");
    this.#focusInPlace(line);
    return this.page.read([line.id]);
  }

  #reshape({ id }, outline) {
    const line = this.page.line(id);
    if (!line) return;
    this.page.change(edits.reshaped(this.page.content, line, outline));
    this.#focusInPlace(line);
    return this.page.read([id]);
  }

  remove() {
    const { page, list: { index } } = this;
    page.change(edits.removed(page.content, page.current));
    this.list.focus(page.lines[index] ?? page.lines.at(-1));
  }

  move(by) {
    const { page, list: { index, row: { field } } } = this;
    page.change(edits.moved(page.content, page.current, index + by));
    this.list.focus(page.current, [field.selectionStart, field.selectionEnd]);
  }

  join() {
    const { page, list: { index } } = this;
    const line = page.current;
    page.change(edits.joined(page.content, line, page.lines[index + 1], page.info));
    this.list.focus(line, [tidy(line.text).length, tidy(line.text).length]);
    return page.read([line.id]);
  }

  async split() {
    const { page, list: { row: { field } } } = this;
    const [line, offset, id] = [page.current, field.selectionStart, newId()];
    if (!tidy(line.text.slice(0, offset)) || !tidy(line.text.slice(offset))) {
      return notify("Put the cursor in the text, where the line is to be split.");
    }
    const isRightToLeft = field.matches(":dir(rtl)");
    page.change(edits.split(page.content, line, { offset, id, isRightToLeft, size: page.info }));
    this.list.focus(page.line(id));
    await page.read([line.id, id]);
  }

  turn(by) {
    const { page } = this;
    page.change({ ...page.content, turn: (page.content.turn + by + 360) % 360 });
    const isAsRead = page.lines.length && Math.cos(Frame.ofPage(page.lines).angle - (page.content.turn * Math.PI) / 180) > 0.5;
    if (isAsRead || !page.isEditable) return dismiss("turned");
    const actions = { "Read it this way up": () => this.findLines() };
    notify("Only the view is turned so far.", { kind: "offer", key: "turned", actions });
  }

  async findLines() {
    const { page } = this;
    notify("Finding the lines again. Those with a person’s text stay as they are.", { kind: "offer", key: "turned" });
    try {
      await page.save(); // the server leaves out what lies on those
      const found = await page.source.find(page.id, page.content.turn);
      page.change(edits.refound(page.content, found.map(lineFrom)));
      notify(`Found ${count(found.length, "line")} on ${page.info.name}.`);
      if (page === this.page && !page.current) this.#focusInPlace(page.lines[0]);
    } finally {
      dismiss("turned");
    }
  }

  /** `way` is "undo" or "redo". */
  reverse(way) {
    const { page, list: { index } } = this;
    const line = page.line(page[way]()) ?? page.current ?? page.lines[index] ?? page.lines.at(-1);
    const field = line === page.current && this.list.row?.field;
    this.list.focus(line, field ? [field.selectionStart, field.selectionEnd] : undefined);
    dismiss("turned");
  }
}
