// The page's image, with zoom and pan, and a layer above it that is drawn on in the page's pixels.
// It raises "move" whenever the view has changed.

import { svgElement } from "./dom.js";
import { boxOf } from "./geometry.js";

const { OpenSeadragon } = window;
const MARGIN = 16; // screen pixels around what is brought into view
const ZOOM_STEP = 1.4;

export class Viewer extends EventTarget {
  turn = 0; // degrees anticlockwise
  scale = 1; // screen pixels to one of the page's

  constructor(element) {
    super();
    // The library adds a style, which the content security policy refuses, unless it finds one with this attribute.
    const standIn = document.createElementNS(null, "style");
    standIn.toggleAttribute("data-openseadragon-mobile-css");
    document.head.append(standIn);
    this.library = OpenSeadragon({
      element,
      drawer: "canvas",
      showNavigationControl: false,
      animationTime: matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 0.3,
      maxZoomPixelRatio: 6,
      minZoomImageRatio: 0.7,
      autoResize: false, // its own would change the zoom after a page has been fitted
      clickDistThreshold: 8,
      clickTimeThreshold: 1000,
      gestureSettingsMouse: { clickToZoom: false },
    });
    this.viewport = this.library.viewport;
    this.layer = svgElement("g");
    this.library.canvas.append(svgElement("svg", { class: "outlines", "aria-hidden": true }, this.layer));
    Object.assign(this.library.canvas, { role: "application", ariaLabel: "The scan. The arrows move it, and plus and minus zoom." });
    new ResizeObserver(() => this.#resize()).observe(element);
    this.library.addHandler("update-viewport", () => this.#follow());
    this.library.addHandler("canvas-key", (event) => {
      event.preventDefaultAction = /^[a-z]$/i.test(event.originalEvent.key); // the library would mirror or turn the image
    });
  }

  close() {
    this.size = null;
    this.library.close();
    this.layer.classList.add("closed");
  }

  /** `size` is the page's own, which its image may have been scaled down from. */
  async open(url, size, turn) {
    this.close();
    await new Promise((resolve, reject) => {
      const error = () => reject(new Error("This browser cannot show the page's image."));
      this.library.open({ tileSource: { type: "image", url, buildPyramid: false }, success: resolve, error });
    });
    this.size = size;
    this.layer.classList.remove("closed");
    this.#resize();
    this.setTurn(turn);
  }

  /** The same stretch of the page fills the new width. */
  #resize() {
    const { clientWidth, clientHeight } = this.library.element;
    if (!clientWidth || !clientHeight) return;
    const [zoom, centre] = [this.viewport.getZoom(), this.viewport.getCenter()];
    this.viewport.resize(new OpenSeadragon.Point(clientWidth, clientHeight));
    this.viewport.zoomTo(zoom, null, true).panTo(centre, true);
    this.library.forceRedraw();
  }

  setTurn(turn) {
    this.turn = turn;
    this.viewport.setRotation(-turn, true);
    this.fit("width", true);
  }

  zoom(steps) {
    this.viewport.zoomBy(ZOOM_STEP ** steps).applyConstraints();
  }

  /** Shows the whole "page", or its "width" from the top. */
  fit(what, immediately = false) {
    if (!this.size) return;
    const { width, height } = this.size;
    const screen = this.viewport.getContainerSize();
    const [across, down] = this.turn % 180 ? [height, width] : [width, height];
    const scale = Math.min((screen.x - 2 * MARGIN) / across, what === "page" ? (screen.y - 2 * MARGIN) / down : Infinity);
    const above = Math.max(down - (screen.y - 2 * MARGIN) / scale, 0) / 2;
    const centre = new OpenSeadragon.Point(0, -above).rotate(this.turn).plus(new OpenSeadragon.Point(width / 2, height / 2));
    this.viewport.zoomTo((scale * width) / screen.x, null, immediately).panTo(centre.divide(width), immediately);
    this.#follow();
  }

  /** Pans just enough to show a polygon, and keeps the zoom. */
  reveal(polygon) {
    if (!this.size || !polygon.length) return;
    const box = boxOf(polygon.map((point) => this.#toScreen(point, false)));
    const screen = this.viewport.getContainerSize();
    const right = box.left < 0 || box.width > screen.x ? box.left - MARGIN : box.right > screen.x ? box.right + MARGIN - screen.x : 0;
    const page = boxOf([[0, 0], [this.size.width, this.size.height]].map((point) => this.#toScreen(point, false)));
    // A line that is out of sight comes to the middle, unless that would show more than the page.
    const [highest, lowest] = [Math.min(page.top - MARGIN, 0), Math.max(page.bottom + MARGIN - screen.y, 0)];
    const isSeen = box.top >= 0 && box.bottom + box.height <= screen.y;
    const down = isSeen ? 0 : Math.min(Math.max(box.y - screen.y / 2, highest), lowest);
    if (right || down) this.viewport.panBy(this.viewport.deltaPointsFromPixels(new OpenSeadragon.Point(right, down)));
  }

  /** The page's pixel under a position that the library reports. */
  toPage(position) {
    const { x, y } = this.viewport.pointFromPixel(position, true).times(this.size.width);
    return [x, y];
  }

  #toScreen([x, y], isCurrent) {
    const point = this.viewport.pixelFromPoint(new OpenSeadragon.Point(x, y).divide(this.size.width), isCurrent);
    return [point.x, point.y];
  }

  #follow() {
    if (!this.size) return;
    const [[x, y], [alongX, alongY]] = [[0, 0], [1, 0]].map((point) => this.#toScreen(point, true));
    const [cos, sin] = [alongX - x, alongY - y];
    this.layer.setAttribute("transform", `matrix(${cos} ${sin} ${-sin} ${cos} ${x} ${y})`);
    this.scale = Math.hypot(cos, sin);
    this.dispatchEvent(new Event("move"));
  }
}
