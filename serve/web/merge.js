// Three-way merging of a page's content, {turn, lines}. It joins the work of two tabs, and it undoes a step without
// touching what others did since.

import { isModels, outlineOf, sameOutline, sameText, sameWording, wordingOf } from "./lines.js";

/**
 * Returns `theirs` with the changes that led from `base` to `mine`, and `clashes`, the number of other changes of which
 * only one could be kept. Where two people gave a line different texts, it keeps mine and has theirs as its `rival`.
 */
export function merge(base, mine, theirs) {
  const versions = [base, mine, theirs].map(({ lines }) => new Map(lines.map((line) => [line.id, line])));
  const lines = [];
  let clashes = 0;
  for (const id of mergeOrder(...versions.map((version) => [...version.keys()]))) {
    const [old, my, their] = versions.map((version) => version.get(id));
    const left = my ?? their;
    if (my && their) {
      lines.push(mergeLine(old, my, their));
      clashes += Boolean(old) && !sameOutline(old, my) && !sameOutline(old, their) && !sameOutline(my, their);
    } else if (!old) {
      lines.push(left);
    } else if (!isModels(left) && !sameWording(old, left)) {
      lines.push(left); // one side deleted what the other typed in
      clashes++;
    }
  }
  return { turn: mine.turn === base.turn ? theirs.turn : mine.turn, lines, clashes };
}

function mergeLine(old, my, their) {
  const shaped = old && sameOutline(old, my) ? their : my;
  const wording = mergeWording(old, my, their);
  return { ...their, ...outlineOf(shaped), ...wording, rival: their.rival ?? wording.rival }; // undoing settles no dispute
}

function mergeWording(old, my, their) {
  if (sameWording(my, their)) return { ...wordingOf(my), words: (my.doubts.length ? my : their).words, rival: null };
  if (old && sameWording(old, their)) return wordingOf(my);
  if (old && sameWording(old, my)) return wordingOf(their);
  if (isModels(my)) return wordingOf(their);
  if (isModels(their) || sameText(my, their)) return { ...wordingOf(my), rival: null };
  return { ...wordingOf(my), rival: their.text };
}

/** Takes the order of the side that changed it, and puts each line that only the other has after its predecessor there. */
function mergeOrder(base, mine, theirs) {
  const shared = (ids, others) => ids.filter((id) => others.includes(id)).join();
  const [leading, other] = shared(mine, base) === shared(base, mine) ? [theirs, mine] : [mine, theirs];
  const order = [...leading];
  other.forEach((id, index) => order.includes(id) || order.splice(order.indexOf(other[index - 1]) + 1, 0, id));
  return order;
}
