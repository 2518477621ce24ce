// Outlines of lines: {polygon, baseline}, each a list of [x, y] in the page's pixels. The baseline may be empty.

const QUARTER = Math.PI / 2;
const FEW_CORNERS = 8;
const BASELINE_DEPTH = 0.72; // in a drawn box, as a share of its height

/** Coordinates turned by `angle` (radians, clockwise), in which a line at that angle runs left to right. */
export class Frame {
  constructor(angle) {
    Object.assign(this, { angle, cos: Math.cos(angle), sin: Math.sin(angle) });
  }

  /** The frame in which the line is cut out for reading. */
  static ofLine({ polygon, baseline }) {
    if (baseline.length < 2) return new Frame(0);
    const [start, end] = [baseline[0], baseline.at(-1)];
    const frame = new Frame(Math.atan2(end[1] - start[1], end[0] - start[0]));
    // A baseline that runs leftwards is upside down, or was drawn with right-to-left text. Writing stands on it.
    const isReversed = frame.cos < -0.5 && frame.boxOf(polygon).y > frame.fromPage(start)[1];
    return isReversed ? new Frame(frame.angle + Math.PI) : frame;
  }

  /** The quarter turn in which most of the lines are upright. */
  static ofPage(lines) {
    const votes = [0, 0, 0, 0];
    for (const line of lines) votes[(Math.round(Frame.ofLine(line).angle / QUARTER) + 4) % 4]++;
    return new Frame(votes.indexOf(Math.max(...votes)) * QUARTER);
  }

  fromPage = ([x, y]) => [x * this.cos + y * this.sin, y * this.cos - x * this.sin];
  toPage = ([x, y]) => [x * this.cos - y * this.sin, x * this.sin + y * this.cos];
  boxOf = (points) => boxOf(points.map(this.fromPage));

  /** Applies `change`, which works in this frame, to an outline on the page. */
  within(outline, change) {
    return mapped(change(mapped(outline, this.fromPage)), this.toPage);
  }
}

export function boxOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  return { left, top, right, bottom, width: right - left, height: bottom - top, x: (left + right) / 2, y: (top + bottom) / 2 };
}

export const cornersOf = ({ left, top, right, bottom }) => [[left, top], [right, top], [right, bottom], [left, bottom]];

export const mapped = ({ polygon, baseline }, move) => ({ polygon: polygon.map(move), baseline: baseline.map(move) });

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const onPage = (outline, { width, height }) =>
  mapped(outline, ([x, y]) => [clamp(Math.round(x), 0, width), clamp(Math.round(y), 0, height)]);

export function boxOutline(box) {
  const level = box.top + BASELINE_DEPTH * box.height;
  return { polygon: cornersOf(box), baseline: [[box.left, level], [box.right, level]] };
}

/** The heights at which a polygon's edges cross the column `x`. */
const crossings = (polygon, x) => polygon.flatMap(([ax, ay], index) => {
  const [bx, by] = polygon.at(index - 1);
  return ax > x === bx > x ? [] : [ay + ((by - ay) * (x - ax)) / (bx - ax)];
});

export const contains = (polygon, [x, y]) => crossings(polygon, x).filter((level) => level < y).length % 2 === 1;

// The functions below take outlines in their line's own frame. `side` is -1 for left or top, and 1 for right or bottom.

/** Cuts off what lies beyond `x`. */
export function cutAt({ polygon, baseline }, x, side) {
  const isKept = (point) => (point[0] - x) * side <= 0;
  const cut = (points, isClosed) => points.flatMap((point, index) => {
    const before = index || isClosed ? points.at(index - 1) : point;
    const crossing = [x, before[1] + ((point[1] - before[1]) * (x - before[0])) / (point[0] - before[0])];
    return [...(isKept(before) === isKept(point) ? [] : [crossing]), ...(isKept(point) ? [point] : [])];
  });
  return { polygon: cut(polygon, true), baseline: cut(baseline, false) };
}

/** Moves one end to `x`. The rest of the outline keeps its shape. */
export function withEnd(outline, x, side) {
  const box = boxOf(outline.polygon);
  const [end, otherEnd] = side > 0 ? [box.right, box.left] : [box.left, box.right];
  const inset = Math.min(box.height, box.width) / 3; // past a pointed tip, to where the line has its full height
  if ((x - otherEnd) * side < inset) x = otherEnd + side * inset;
  const root = (x - end) * side < -inset ? x : end - side * inset;
  return mapped(cutAt(outline, root, side), (point) => (point[0] === root ? [x, point[1]] : point));
}

/** Moves the top or the bottom to `y`. The baseline stays with the ink. */
export function withEdge({ polygon, baseline }, y, side) {
  const box = boxOf(polygon);
  const fixed = side > 0 ? box.top : box.bottom;
  const scale = Math.max(((y - fixed) * side) / box.height, 0.2);
  return { polygon: polygon.map((point) => [point[0], fixed + (point[1] - fixed) * scale]), baseline };
}

/** Returns the indexes of corners that lie about `spacing` apart. A polygon with few has all of them. */
export function spacedCorners(polygon, spacing) {
  const kept = [];
  polygon.forEach(([x, y], index) => {
    const last = polygon[kept.at(-1)];
    if (!last || polygon.length <= FEW_CORNERS || Math.hypot(x - last[0], y - last[1]) >= spacing) kept.push(index);
  });
  return kept;
}

/** Moves one of those corners. The points between it and the next ones follow, less and less. */
export function withCorner({ polygon, baseline }, index, [dx, dy], spacing) {
  const kept = spacedCorners(polygon, spacing);
  const steps = (from, to) => (to - from + polygon.length) % polygon.length;
  const before = steps(kept.at(kept.indexOf(index) - 1), index) || 1;
  const after = steps(index, kept[(kept.indexOf(index) + 1) % kept.length]) || 1;
  const pull = (other) => Math.max(1 - steps(other, index) / before, 1 - steps(index, other) / after, 0);
  return { polygon: polygon.map(([x, y], other) => [x + dx * pull(other), y + dy * pull(other)]), baseline };
}

/** Turns an outline about the middle of its left end, until it points at `target`. */
export function tilted(outline, target) {
  const box = boxOf(outline.polygon);
  const turn = new Frame(Math.atan2(target[1] - box.y, target[0] - box.left));
  const baseline = outline.baseline.length > 1 ? outline.baseline : boxOutline(box).baseline;
  return mapped({ polygon: outline.polygon, baseline }, ([x, y]) => {
    const [right, down] = turn.toPage([x - box.left, y - box.y]);
    return [box.left + right, box.y + down];
  });
}

/** One outline that follows the top and the bottom of two, and bridges the gap between them. */
export function united(first, second) {
  const [left, right] = [first, second].sort((a, b) => boxOf(a.polygon).x - boxOf(b.polygon).x);
  // Columns lie a pixel inside the ends, which are then crossed even if they lean a little.
  const columnsOf = ({ polygon }) => {
    const box = boxOf(polygon);
    return polygon.map(([x]) => clamp(Math.round(x), box.left + 1, box.right - 1));
  };
  const columns = [...new Set([left, right].flatMap(columnsOf))].sort((a, b) => a - b);
  const cuts = columns.map((x) => [x, [left, right].flatMap(({ polygon }) => crossings(polygon, x))]).filter(([, ys]) => ys.length);
  const edge = (pick) => cuts.map(([x, ys]) => [x, pick(...ys)]);
  const [start, rest] = [left, right].map(({ baseline }) => baseline.toSorted((a, b) => a[0] - b[0]));
  const baseline = [...start, ...rest.filter(([x]) => !start.length || x > start.at(-1)[0])];
  return { polygon: [...edge(Math.min), ...edge(Math.max).reverse()], baseline };
}

/** Whether two boxes lie side by side, as parts of one written line do. */
export const isSameRow = (a, b) => Math.abs(a.y - b.y) < Math.max(a.height, b.height) / 2;

/** Returns the index at which a line belongs among others, by its neighbours in its own column. */
export function placeAmong(boxes, box) {
  const overlaps = (a, b) => Math.min(a.right, b.right) > Math.max(a.left, b.left);
  const distance = (other) => Math.hypot(Math.max(other.left - box.right, box.left - other.right, 0), other.y - box.y);
  const column = boxes.filter((other) => overlaps(other, box));
  const neighbour = (column.length ? column : boxes).reduce((a, b) => (distance(b) < distance(a) ? b : a));
  const precedes = (other) => (isSameRow(other, box) ? other.x < box.x : other.y < box.y);
  // From there, pass the other parts of the neighbour's row and of the line's own, but never enter another column.
  let index = boxes.indexOf(neighbour);
  const isByRows = [boxes[index - 1], boxes[index + 1]].some((other) => other && isSameRow(other, neighbour));
  const isPassed = (other) =>
    other && (isSameRow(other, neighbour) || (isSameRow(other, box) && (isByRows || overlaps(other, neighbour))));
  if (precedes(neighbour)) while (isPassed(boxes[index]) && precedes(boxes[index])) index++;
  else while (isPassed(boxes[index - 1]) && !precedes(boxes[index - 1])) index--;
  return index;
}
