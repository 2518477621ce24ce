// The lines' outlines on the scan, and the tools that change them. With the tool "select", no drag changes anything.

import { svgElement } from "./dom.js";
import {
  Frame, boxOf, boxOutline, contains, mapped, onPage, spacedCorners, tilted, withCorner, withEdge, withEnd,
} from "./geometry.js";
import { isChecked, samePoints } from "./lines.js";

// In screen pixels.
const LEAST_DRAG = 8; // anything shorter is a click that slipped
const REACH = matchMedia("(pointer: coarse)").matches ? 20 : 10; // of a handle
const HANDLE_GAP = 14; // between the outline and the handles of its sides
const CORNER_SPACING = 32; // a found outline has too many corners to give each a handle

export class Outlines {
  tool = "select"; // or "add" or "reshape"
  page = null;
  #drag = null;
  #drawn = [];

  /** `on` has the callbacks select(line), add(outline) and reshape(line, outline). */
  constructor(viewer, on) {
    Object.assign(this, { viewer, on, all: svgElement("g"), active: svgElement("g") });
    viewer.layer.append(this.all, this.active);
    viewer.addEventListener("move", () => this.#drawActive());
    const handlers = { press: this.#press, drag: this.#move, "drag-end": this.#end, release: this.#release, click: this.#click };
    for (const [name, handle] of Object.entries(handlers)) {
      viewer.library.addHandler(`canvas-${name}`, (event) => viewer.size && handle.call(this, event, viewer.toPage(event.position)));
    }
    viewer.library.addHandler("canvas-pinch", () => this.cancel());
  }

  show(page) {
    this.page = page;
    while (this.all.children.length > page.lines.length) this.all.lastChild.remove();
    page.lines.forEach((line, index) => {
      const shape = this.all.children[index] ?? this.all.appendChild(svgElement("polygon"));
      if (!samePoints(line.polygon, this.#drawn[index]?.polygon ?? [])) shape.setAttribute("points", line.polygon.join(" "));
      shape.classList.toggle("checked", isChecked(line));
    });
    this.#drawn = page.lines;
    this.#drawActive();
  }

  cancel() {
    this.#drag = null;
    this.#drawActive();
  }

  #drawActive() {
    const outline = this.#drag?.outline ?? this.page?.current;
    this.active.replaceChildren();
    if (!outline?.polygon.length) return;
    this.active.append(svgElement("polygon", { points: outline.polygon.join(" "), class: "current" }));
    if (this.tool !== "reshape") return;
    for (const { name, at: [cx, cy] } of this.#handles(outline).toReversed()) {
      const r = (name === "corner" ? 3.5 : 6.5) / this.viewer.scale;
      this.active.append(svgElement("circle", { cx, cy, r, class: `handle ${name}` }));
    }
  }

  /** Each handle has its place, and gives the outline that follows from dragging it by [right, down] in the line's frame. */
  #handles(outline) {
    const frame = Frame.ofLine(outline);
    const { left, top, right, bottom, x, y } = frame.boxOf(outline.polygon);
    const gap = HANDLE_GAP / this.viewer.scale;
    const handle = (name, at, change) => ({ name, at: frame.toPage(at), change });
    const points = outline.polygon.map(frame.fromPage);
    const spacing = CORNER_SPACING / this.viewer.scale;
    const corner = (index) => handle("corner", points[index], (level, by) => withCorner(level, index, by, spacing));
    return [
      handle("start", [left - gap, y], (level, [dx]) => withEnd(level, left + dx, -1)),
      handle("end", [right + gap, y], (level, [dx]) => withEnd(level, right + dx, 1)),
      handle("top", [x, top - gap], (level, [, dy]) => withEdge(level, top + dy, -1)),
      handle("bottom", [x, bottom + gap], (level, [, dy]) => withEdge(level, bottom + dy, 1)),
      handle("tilt", [right + gap, top - gap], (level, [dx, dy]) => tilted(level, [right + dx, y + dy])),
      ...spacedCorners(points, spacing).map(corner),
    ];
  }

  #press(_, from) {
    const line = this.page.current;
    this.#drag = null;
    if (this.tool === "add") {
      const frame = new Frame((this.viewer.turn * Math.PI) / 180);
      this.#drag = { from, shape: (to) => mapped(boxOutline(frame.boxOf([from, to])), frame.toPage), frame };
    } else if (this.tool === "reshape" && line?.polygon.length) {
      const distance = ({ at }) => Math.hypot(at[0] - from[0], at[1] - from[1]) * this.viewer.scale;
      const nearest = this.#handles(line).reduce((a, b) => (distance(b) < distance(a) ? b : a));
      const slide = (level, [dx, dy]) => mapped(level, ([x, y]) => [x + dx, y + dy]);
      const change = distance(nearest) <= REACH ? nearest.change : contains(line.polygon, from) && slide;
      const frame = Frame.ofLine(line);
      const shape = (to) => frame.within(line, (level) => change(level, frame.fromPage([to[0] - from[0], to[1] - from[1]])));
      if (change) this.#drag = { from, shape, frame, line };
    }
  }

  #move(event, to) {
    const drag = this.#drag;
    if (!drag) return;
    event.preventDefaultAction = true;
    if (!drag.outline && Math.hypot(to[0] - drag.from[0], to[1] - drag.from[1]) * this.viewer.scale < LEAST_DRAG) return;
    drag.outline = onPage(drag.shape(to), this.viewer.size);
    this.#drawActive();
  }

  #end(event) {
    event.preventDefaultAction = this.tool !== "select";
  }

  #release() {
    const { outline, line, frame } = this.#drag ?? {};
    this.cancel();
    if (!outline) return;
    const boxes = [frame.boxOf(outline.polygon), boxOf(outline.polygon)];
    if (!boxes.every(({ width, height }) => Math.min(width, height) * this.viewer.scale >= LEAST_DRAG / 2)) return;
    // The library has yet to take the focus for the scan, and the cursor belongs in the line.
    queueMicrotask(() => (line ? this.on.reshape(line, outline) : this.on.add(outline)));
  }

  #click(event, point) {
    const offCentre = (line) => Math.abs(Frame.ofLine(line).boxOf(line.polygon).y - Frame.ofLine(line).fromPage(point)[1]);
    const [line] = this.page.lines.filter(({ polygon }) => contains(polygon, point)).sort((a, b) => offCentre(a) - offCentre(b));
    if (event.quick && line) this.on.select(line);
  }
}
