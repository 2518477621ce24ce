// One line: its image above its text, which the keyboard corrects.

import { isChecked } from "./store.js";

export class LineView {
  /** `on` has the callbacks change(), focus() and remove(). */
  constructor(line, on) {
    this.line = line;
    this.on = on;
    this.element = document.getElementById("line-template").content.firstElementChild.cloneNode(true);
    this.field = this.element.querySelector("textarea");
    this.field.addEventListener("input", () => this.edit());
    this.field.addEventListener("keydown", (event) => this.press(event));
    this.field.addEventListener("focus", on.focus);
    this.element.querySelector(".scan").addEventListener("click", () => this.field.focus());
    this.element.querySelector(".check").addEventListener("click", () => this.check(!isChecked(line)));
    this.element.querySelector(".remove").addEventListener("click", on.remove);
    this.showReading();
  }

  showReading() {
    const image = this.element.querySelector("img");
    image.src = URL.createObjectURL(this.line.image);
    image.onload = () => URL.revokeObjectURL(image.src);
    this.field.value = this.line.text;
    this.showMarks();
  }

  showMarks() {
    const { text } = this.line;
    const checked = isChecked(this.line);
    const parts = [];
    let position = 0;
    for (const [start, end] of this.doubtfulRanges()) {
      const mark = Object.assign(document.createElement("mark"), { textContent: text.slice(start, end) });
      parts.push(text.slice(position, start), mark);
      position = end;
    }
    this.element.querySelector(".marks").replaceChildren(...parts, text.slice(position), "\u200b");
    this.element.classList.toggle("checked", checked);
    this.element.querySelector(".check").ariaPressed = checked;
  }

  /** A word stays marked until it is changed or its line is confirmed with Enter or the button. */
  doubtfulRanges() {
    if (this.line.checked) return [];
    return [...this.line.text.matchAll(/\S+/g)]
      .filter((match) => this.line.doubtful.includes(match[0]))
      .map((match) => [match.index, match.index + match[0].length]);
  }

  edit() {
    if (/[\n\t]/.test(this.field.value)) this.field.value = this.field.value.replace(/[\n\t]+/g, " ");
    Object.assign(this.line, { text: this.field.value, edited: true });
    this.showMarks();
    this.on.change();
  }

  check(checked) {
    this.line.checked = checked;
    this.showMarks();
    this.on.change();
  }

  press(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") {
      this.check(!event.shiftKey);
      if (!event.shiftKey) this.move(1);
    } else if (event.shiftKey) {
      return;
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      this.move(event.key === "ArrowDown" ? 1 : -1);
    } else if (event.key !== "Tab" || !this.selectNextDoubt()) {
      return;
    }
    event.preventDefault();
  }

  selectNextDoubt() {
    const range = this.doubtfulRanges().find(([start]) => start >= this.field.selectionEnd);
    if (range) this.field.setSelectionRange(...range);
    return Boolean(range);
  }

  move(step) {
    const fields = [...document.querySelectorAll(".line textarea")];
    const field = fields[fields.indexOf(this.field) + step];
    if (field) focusAtStart(field);
  }
}

export function focusAtStart(field) {
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, 0);
  field.closest(".line").scrollIntoView({ block: "nearest" });
}
