// One line in the list: its handwriting above its text.

import { byId, element, setText } from "./dom.js";
import { Frame } from "./geometry.js";
import { doubtfulRanges, isChecked, sameOutline } from "./lines.js";

const CUTOUT_HEIGHT = 128; // pixels, enough for a dense screen
const CUTOUT_WIDTH = 2400;

export class LineRow {
  constructor() {
    this.element = byId("line-template").content.firstElementChild.cloneNode(true);
    this.field = this.part("textarea");
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  show(line, number, { isCurrent, isEditable }) {
    const { id, text, origin, doubts, rival, problem } = (this.line = line);
    const looks = JSON.stringify([number, isCurrent, isEditable, text, origin, doubts, rival, problem]);
    if (looks === this.looks) return; // a page may have hundreds of rows, and this runs at each keystroke
    this.looks = looks;
    this.element.classList.toggle("current", isCurrent);
    this.field.tabIndex = isCurrent ? 0 : -1;
    this.field.readOnly = this.part(".check").disabled = !isEditable;
    this.field.ariaLabel = `Line ${number}${isChecked(line) ? ", checked" : ""}`;
    this.part(".check").ariaLabel = `Line ${number} is right`;
    setText(this.part(".number"), String(number));
    this.element.dataset.id = id;
    this.element.classList.toggle("checked", isChecked(line));
    this.part(".check").ariaPressed = isChecked(line);
    this.part(".rival").hidden = rival === null;
    setText(this.part(".rival q"), rival ?? "");
    setText(this.part(".line-problem"), problem ?? "");
    this.#showText(text);
    this.#showMarks();
  }

  /** The cursor stays with the text around it. */
  #showText(text) {
    const { value, selectionStart, selectionEnd } = this.field;
    if (value === text) return;
    let same = 0;
    while (same < value.length && value[same] === text[same]) same++;
    const follow = (offset) => (offset <= same ? offset : Math.max(same, offset + text.length - value.length));
    this.field.value = text;
    if (document.activeElement === this.field) this.field.setSelectionRange(follow(selectionStart), follow(selectionEnd));
  }

  /** The marks lie behind the field, in a copy of its text that also gives it its height. */
  #showMarks() {
    const { text } = this.line;
    const parts = [];
    let position = 0;
    for (const [start, end] of doubtfulRanges(this.line)) {
      parts.push(text.slice(position, start), element("mark", {}, text.slice(start, end)));
      position = end;
    }
    this.part(".marks").replaceChildren(...parts, text.slice(position), "\u200b");
  }

  /** Draws the line level, with what lies outside its outline faded. `scan` is {image, width, height}. */
  drawCutout(scan) {
    const { line } = this;
    if (!scan || !line.polygon.length || (this.drawn?.scan === scan && sameOutline(this.drawn.line, line))) return;
    this.drawn = { scan, line };
    const frame = Frame.ofLine(line);
    const { left, top, width, height } = frame.boxOf(line.polygon);
    const margin = height / 12;
    const [across, down] = [width + 2 * margin, height + 2 * margin];
    const scale = Math.min(CUTOUT_HEIGHT / down, CUTOUT_WIDTH / across);
    const canvas = Object.assign(this.part("canvas"), { width: across * scale, height: down * scale });
    const pen = canvas.getContext("2d");
    pen.scale(scale, scale);
    pen.translate(margin - left, margin - top);
    pen.rotate(-frame.angle);
    pen.drawImage(scan.image, 0, 0, scan.width, scan.height);
    pen.rect(0, 0, scan.width, scan.height);
    line.polygon.forEach((point, index) => (index ? pen.lineTo(...point) : pen.moveTo(...point)));
    pen.fillStyle = "rgb(255 255 255 / 30%)";
    pen.fill("evenodd");
  }
}
