// The other readings of the word at the cursor, offered below it.

import { button, byId } from "./dom.js";
import { doubtfulRanges, wordRanges } from "./lines.js";

export class OtherReadings {
  #offer = null; // {lineId, start, readings}; the first reading is the model's choice

  constructor(list) {
    Object.assign(this, { list, element: byId("other-readings") });
    for (const name of ["selectionchange", "focusin", "focusout"]) document.addEventListener(name, () => this.show());
    this.element.addEventListener("pointerdown", (event) => event.preventDefault()); // the cursor stays in its line
  }

  show() {
    const { row, page } = this.list;
    this.#offer = row && page.isEditable && document.activeElement === row.field ? this.#offerAt(row) : null;
    this.element.hidden = !this.#offer;
    if (!this.#offer) return;
    const { start, readings } = this.#offer;
    const chosen = this.#chosen();
    const shown = JSON.stringify([readings, chosen]);
    if (shown !== this.shown) {
      this.shown = shown;
      const choice = (text, index) => Object.assign(button(text, () => this.#choose(index)), { tabIndex: -1, dir: "auto", ariaPressed: index === chosen });
      this.element.querySelector("span").replaceChildren(...readings.map(choice));
    }
    this.#placeAt(row, start);
  }

  /** Replaces the word by its next or previous reading. */
  step(by) {
    this.show();
    if (this.#offer) this.#choose((this.#chosen() + by + this.#offer.readings.length) % this.#offer.readings.length);
  }

  #offerAt({ line, field }) {
    const { selectionStart, selectionEnd } = field;
    const old = this.#offer;
    const isStill = old?.lineId === line.id && old.start === selectionStart && old.readings.includes(line.text.slice(selectionStart, selectionEnd));
    if (isStill) return { ...old, end: selectionEnd };
    // A doubtful word offers them at a click, and any other when it is selected.
    const range = doubtfulRanges(line).find(([start, end]) => (start < selectionStart || selectionEnd > start) && start <= selectionStart && selectionEnd <= end)
      ?? wordRanges(line.text).find(([start, end]) => start === selectionStart && end === selectionEnd);
    if (!range) return null;
    const text = line.text.slice(...range);
    const earlier = line.text.slice(0, range[0]).split(/\s+/).filter((word) => word === text).length;
    const namesakes = line.words.filter((word) => word.text === text);
    const others = (namesakes[earlier] ?? namesakes.at(-1))?.others ?? [];
    return others.length ? { lineId: line.id, start: range[0], end: range[1], readings: [text, ...others] } : null;
  }

  #chosen() {
    const { start, end, readings } = this.#offer;
    return readings.indexOf(this.list.row.line.text.slice(start, end));
  }

  #choose(index) {
    const offer = this.#offer;
    const { line, field } = this.list.row;
    const reading = offer.readings[index];
    this.list.setText(line, line.text.slice(0, offer.start) + reading + line.text.slice(offer.end));
    field.setSelectionRange(offer.start, offer.start + reading.length);
    this.#offer = offer;
    this.show();
  }

  #placeAt(row, offset) {
    const texts = document.createTreeWalker(row.part(".marks"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && offset >= texts.currentNode.length) offset -= texts.currentNode.length;
    const range = new Range();
    range.setStart(texts.currentNode, offset);
    range.setEnd(texts.currentNode, offset + 1);
    const [word, frame] = [range, this.element.offsetParent].map((item) => item.getBoundingClientRect());
    const left = Math.min(word.left - frame.left - 12, frame.width - this.element.offsetWidth - 24);
    this.element.style.left = `${Math.max(left, 8)}px`;
    this.element.style.top = `${row.field.getBoundingClientRect().bottom - frame.top + this.list.scroller.scrollTop}px`;
  }
}
