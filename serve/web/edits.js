// Changes to the lines of a page. Each takes its content, {turn, lines}, and returns the new one.

import { Frame, clamp, cutAt, isSameRow, onPage, placeAmong, united } from "./geometry.js";
import { isModels, tidy, withLine } from "./lines.js";

const indexOf = (content, line) => content.lines.findIndex(({ id }) => id === line.id);
const spliced = (content, ...change) => ({ ...content, lines: content.lines.toSpliced(...change) });

export const removed = (content, line) => spliced(content, indexOf(content, line), 1);

/** Puts a line where it belongs among those that run its way. The first to run across the others goes last. */
export function inserted(content, line) {
  const { angle, boxOf } = Frame.ofPage([line]);
  const peers = content.lines.filter((other) => other.polygon.length && Frame.ofPage([other]).angle === angle);
  if (!peers.length) return spliced(content, content.lines.length, 0, line);
  const place = placeAmong(peers.map(({ polygon }) => boxOf(polygon)), boxOf(line.polygon));
  return spliced(content, place ? indexOf(content, peers[place - 1]) + 1 : indexOf(content, peers[0]), 0, line);
}

/** A line that leaves its row takes a new place in the order. */
export function reshaped(content, line, outline) {
  const { boxOf } = Frame.ofLine(line);
  const [before, after] = [boxOf(line.polygon), boxOf(outline.polygon)];
  if (isSameRow(before, after) && after.left < before.right && before.left < after.right) {
    return withLine(content, line.id, outline);
  }
  return inserted(removed(content, line), { ...line, ...outline });
}

export function moved(content, line, index) {
  return spliced(removed(content, line), Math.max(index, 0), 0, line);
}

/** Splits the text at `offset`, and the outline at that place in the writing. The second part gets `id`. */
export function split(content, line, { offset, id, isRightToLeft, size }) {
  const frame = Frame.ofLine(line);
  const x = columnAt(line, offset, isRightToLeft);
  const isOn = (side) => ({ box }) => box && (frame.boxOf([box.slice(0, 2), box.slice(2)]).x - x) * (isRightToLeft ? -side : side) < 0;
  const part = (text, side) => ({
    ...line,
    words: line.words.filter(isOn(side)),
    ...onPage(frame.within(line, (level) => cutAt(level, x, isRightToLeft ? -side : side)), size),
    text: tidy(text),
  });
  const second = { ...part(line.text.slice(offset), -1), id, rival: null };
  return spliced(content, indexOf(content, line), 1, part(line.text.slice(0, offset), 1), second);
}

/** Where a place in the text lies in the line's frame, going by the words that were read, which it may differ from. */
function columnAt(line, offset, isRightToLeft) {
  const frame = Frame.ofLine(line);
  const whole = frame.boxOf(line.polygon);
  const isPlaced = line.words.length && line.words.every(({ box }) => box);
  const words = isPlaced ? line.words : [{ text: line.text }];
  const read = words.map(({ text }) => text).join(" ");
  let rest = (offset / line.text.length) * read.length;
  // A split between typed words belongs between read ones, if a gap is near.
  const gaps = [...read.matchAll(/ /g)].map(({ index }) => index + 0.5).sort((a, b) => Math.abs(a - rest) - Math.abs(b - rest));
  if (/\s/.test(line.text.slice(offset - 1, offset + 1)) && Math.abs(gaps[0] - rest) < 3) rest = gaps[0];
  const spans = words.map(({ box }) => {
    const { left, right } = box ? frame.boxOf([[box[0], box[1]], [box[2], box[1]], [box[2], box[3]], [box[0], box[3]]]) : whole;
    return isRightToLeft ? [right, left] : [left, right];
  });
  let index = 0;
  while (index < words.length - 1 && rest >= words[index].text.length + 1) rest -= words[index++].text.length + 1;
  const [start, end] = spans[index];
  const share = rest / words[index].text.length;
  const x = share < 1 || !spans[index + 1] ? start + share * (end - start) : (end + spans[index + 1][0]) / 2;
  return clamp(x, whole.left + whole.width / 50, whole.right - whole.width / 50);
}

/** A person's text joined with a reading is kept like the one, but is unchecked like the other. */
function originOfBoth(line, next) {
  if (!tidy(line.text) || !tidy(next.text)) return (tidy(line.text) ? line : next).origin;
  return line.origin === next.origin ? line.origin : "aligned";
}

export function joined(content, line, next, size) {
  const frame = Frame.ofLine(line);
  const both = frame.within(line, (level) =>
    united(level, { polygon: next.polygon.map(frame.fromPage), baseline: next.baseline.map(frame.fromPage) }));
  return withLine(removed(content, next), line.id, {
    ...onPage(both, size),
    text: tidy(`${line.text} ${next.text}`),
    origin: originOfBoth(line, next),
    words: [...line.words, ...next.words],
    doubts: [...line.doubts, ...next.doubts],
  });
}

/** Replaces the model's lines with `found`. A person's lines stay. */
export const refound = (content, found) =>
  content.lines.filter((line) => !isModels(line)).reduce(inserted, { ...content, lines: found });
