// A page's image with the outlines of its lines. Dragging draws a new box, or moves or resizes the selected one.
// A box is [left, top, right, bottom] in the page's pixels.

import { isChecked } from "./store.js";

const MIN_DRAG = 4; // screen pixels; anything shorter is a click
const CORNERS = [[0, 1], [2, 1], [2, 3], [0, 3]];

export const polygonOf = (box) => CORNERS.map(([x, y]) => [box[x], box[y]]);

export function boxOf(polygon) {
  const [xs, ys] = [0, 1].map((axis) => polygon.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

export class PageView {
  /** `on` has the callbacks select(line) and draw(box, line), where `line` is null for a new box. */
  constructor(doc, on) {
    const { width, height, image } = doc.page;
    Object.assign(this, { doc, on, selected: null, url: URL.createObjectURL(image) });
    this.outlines = svg("g", {});
    this.frame = svg("g", {});
    this.element = svg("svg", { viewBox: `0 0 ${width} ${height}` });
    this.element.append(svg("image", { href: this.url, width, height }), this.outlines, this.frame);
    this.element.addEventListener("pointerdown", (event) => this.startDrag(event));
    this.show();
  }

  show(selected = this.selected) {
    this.selected = this.doc.lines.includes(selected) ? selected : null;
    this.outlines.replaceChildren(...this.doc.lines.map((line, index) =>
      svg("polygon", { points: line.polygon.join(" "), class: isChecked(line) ? "checked" : "", "data-line": index })));
    this.showFrame(this.selected && boxOf(this.selected.polygon));
  }

  showFrame(box) {
    this.frame.replaceChildren();
    if (!box) return;
    const r = 5 / (this.element.getScreenCTM()?.a || 1);
    this.frame.append(
      svg("rect", { x: box[0], y: box[1], width: box[2] - box[0], height: box[3] - box[1] }),
      ...polygonOf(box).map(([cx, cy], corner) => svg("circle", { cx, cy, r, "data-corner": corner })),
    );
  }

  startDrag(down) {
    if (down.button !== 0) return;
    down.preventDefault();
    const line = this.frame.contains(down.target) ? this.selected : null;
    const clicked = line ?? this.doc.lines[down.target.dataset.line];
    let box = null;
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = (move) => {
      if (!box && Math.hypot(move.x - down.x, move.y - down.y) < MIN_DRAG) return;
      box = this.draggedBox(line, down.target.dataset.corner, this.point(down), this.point(move));
      this.showFrame(box);
    };
    this.element.onpointerup = this.element.onpointercancel = (end) => {
      this.element.onpointermove = this.element.onpointerup = this.element.onpointercancel = null;
      const smallest = MIN_DRAG / this.element.getScreenCTM().a;
      if (end.type === "pointerup" && box && Math.min(box[2] - box[0], box[3] - box[1]) >= smallest) {
        this.on.draw(box, line);
      } else {
        this.show();
        if (!box && clicked) this.on.select(clicked);
      }
    };
  }

  draggedBox(line, corner, from, to) {
    let box = [...from, ...to];
    if (line) {
      const moving = CORNERS[corner] ?? [0, 1, 2, 3];
      box = boxOf(line.polygon).map((edge, i) => (moving.includes(i) ? edge + to[i % 2] - from[i % 2] : edge));
    }
    const limits = [this.doc.page.width, this.doc.page.height];
    return boxOf(polygonOf(box)).map((edge, i) => Math.round(Math.min(Math.max(edge, 0), limits[i % 2])));
  }

  point(event) {
    const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(this.element.getScreenCTM().inverse());
    return [x, y];
  }

  /** Returns the pixels inside `box` as a PNG file. */
  async crop([left, top, right, bottom]) {
    const bitmap = await createImageBitmap(this.doc.page.image, left, top, right - left, bottom - top);
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    return new File([await canvas.convertToBlob()], this.doc.name);
  }
}
