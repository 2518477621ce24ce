// The text of the open page, and the cursor in it.

import { byId, setChildren } from "./dom.js";
import { LineRow } from "./line_row.js";
import { doubtfulRanges, isChecked, withLine } from "./lines.js";
import { OtherReadings } from "./other_readings.js";

/** Only such a text goes back to the model when its mark is taken off. One that was typed must never be read over. */
const isAsRead = ({ text, words }) => words.every((word) => word.confidence !== null) && words.map((word) => word.text).join(" ") === text;

export class LineList {
  #rows = new Map();
  #inSight = new Set();

  /** `onVisit(line)` is called when the user goes to a line. */
  constructor(onVisit) {
    Object.assign(this, { onVisit, element: byId("lines"), scroller: byId("text"), others: new OtherReadings(this) });
    this.watcher = new IntersectionObserver((entries) => this.#watch(entries), { root: this.scroller, rootMargin: "100% 0px" });
    const listen = (name, handle) => this.element.addEventListener(name, (event) => {
      const row = this.#rows.get(event.target.closest(".line")?.dataset.id);
      if (row) handle(row, event);
    });
    listen("input", (row) => this.#typed(row));
    listen("click", (row, { target }) => this.#clicked(row, target));
    listen("focusin", ({ line }) => {
      if (line.id === this.page.currentId) return;
      this.page.select(line.id);
      onVisit(line);
    });
  }

  get row() {
    return this.#rows.get(this.page?.currentId);
  }

  get index() {
    return this.page.lines.indexOf(this.page.current);
  }

  show(page, scan) {
    if (page !== this.page) {
      this.element.replaceChildren();
      this.watcher.disconnect();
      this.#rows.clear();
      this.#inSight.clear();
      this.scroller.scrollTop = 0;
    }
    Object.assign(this, { page, scan });
    const anchor = this.#anchor();
    const top = anchor?.getBoundingClientRect().top;
    const rows = page.lines.map((line, index) => {
      const row = this.#rows.get(line.id) ?? new LineRow();
      if (!row.line) this.watcher.observe(row.element);
      const isCurrent = page.current ? line.id === page.currentId : index === 0;
      row.show(line, index + 1, { isCurrent, isEditable: page.isEditable });
      return [line.id, row];
    });
    this.#rows = new Map(rows);
    setChildren(this.element, rows.map(([, row]) => row.element));
    if (anchor?.isConnected) this.scroller.scrollTop += anchor.getBoundingClientRect().top - top;
    this.#drawCutouts();
    this.others.show();
  }

  /** The row that must stay where it is on the screen while others come and go. */
  #anchor() {
    const { top, bottom } = this.scroller.getBoundingClientRect();
    const isSeen = (row) => row?.element.getBoundingClientRect().bottom > top && row.element.getBoundingClientRect().top < bottom;
    return [this.row, ...this.#rows.values()].find(isSeen)?.element;
  }

  #watch(entries) {
    for (const { target, isIntersecting } of entries) this.#inSight[isIntersecting ? "add" : "delete"](target.dataset.id);
    this.#drawCutouts();
  }

  #drawCutouts() {
    for (const id of this.#inSight) this.#rows.get(id)?.drawCutout(this.scan);
  }

  /** Puts the cursor in a line, or selects a range of its text. */
  focus(line, range = [0, 0]) {
    const row = this.#rows.get(line?.id);
    if (!row) return;
    this.page.select(line.id);
    row.field.focus({ preventScroll: true });
    row.field.setSelectionRange(...range);
    row.element.scrollIntoView({ block: "nearest" });
    this.others.show();
    this.onVisit(line);
  }

  step(by) {
    const line = this.page.lines[this.index + by];
    if (line) this.focus(line);
    else if (by > 0) byId("page-end").querySelector("button:not([hidden])")?.focus();
  }

  /** Selects the next or previous doubtful word, on whichever line. Returns false if there is none. */
  stepToDoubt(by) {
    const { selectionStart, selectionEnd } = this.row.field;
    const isAhead = ([start, end]) => (by > 0 ? start >= selectionEnd : end <= selectionStart);
    for (let index = this.index; this.page.lines[index]; index += by) {
      const line = this.page.lines[index];
      const range = doubtfulRanges(line).filter((range) => index !== this.index || isAhead(range)).at(by > 0 ? 0 : -1);
      if (!range) continue;
      this.focus(line, range);
      return true;
    }
    return false;
  }

  setText(line, text, fields = {}) {
    this.page.change(withLine(this.page.content, line.id, { text, origin: "person", ...fields }), `typing ${line.id}`);
  }

  check(line, isRight) {
    const fields = isRight ? { origin: "person", doubts: [] } : { origin: isAsRead(line) ? "model" : "aligned" };
    const isSo = isRight ? isChecked(line) && !line.doubts.length : !isChecked(line);
    if (this.page.isEditable && !isSo) this.page.change(withLine(this.page.content, line.id, fields));
  }

  #typed({ field, line }) {
    // Line breaks, tabs and control characters come with pasted text, and XML cannot hold them all.
    const text = field.value.replace(/[\p{Cc}\u2028\u2029\ufffe\uffff]/gu, " ").toWellFormed();
    if (text !== field.value) field.setRangeText(text, 0, text.length, "preserve");
    this.setText(line, text);
  }

  #clicked({ line, field }, target) {
    const choose = (text) => this.page.change(withLine(this.page.content, line.id, { text, rival: null }));
    if (target.closest(".check")) this.check(line, !isChecked(line));
    else if (target.closest(".keep-mine")) choose(line.text);
    else if (target.closest(".take-theirs")) choose(line.rival);
    if (!target.closest(".rival q")) field.focus({ preventScroll: true });
  }
}
