// A line is {id, polygon, baseline, text, origin, words, doubts, rival, problem}, and is never changed in place.
// `words` are those that the model last read, and `doubts` the texts of the doubtful ones.
// `rival` is the text that someone else gave it meanwhile, until one is chosen.

const DOUBTFUL_BELOW = 0.7;

export const isChecked = (line) => line.origin === "person";

/** Other text is a person's, even if it is not checked, as that of a transcript is. */
export const isModels = (line) => line.origin === "model";

export const outlineOf = ({ polygon, baseline }) => ({ polygon, baseline });
export const wordingOf = ({ text, origin, words, doubts, rival }) => ({ text, origin, words, doubts, rival });

/** Files keep a text in this form. */
export const tidy = (text) => text.normalize("NFC").trim().replace(/\s+/g, " ");

export const sameText = (a, b) => a.text === b.text || tidy(a.text) === tidy(b.text);
export const sameWording = (a, b) => sameText(a, b) && a.origin === b.origin;
export const samePoints = (a, b) => a === b || (a.length === b.length && a.every(([x, y], at) => x === b[at][0] && y === b[at][1]));
export const sameOutline = (a, b) => samePoints(a.polygon, b.polygon) && samePoints(a.baseline, b.baseline);

export const sameLines = (a, b) =>
  a.lines.length === b.lines.length &&
  a.lines.every((line, index) => {
    const other = b.lines[index];
    return line.id === other.id && sameWording(line, other) && sameOutline(line, other);
  });

/** The wording of a line that the server sent. */
export function wordingFrom({ text, origin = "model", words = [] }) {
  const doubtful = origin === "person" ? [] : words.filter((word) => (word.confidence ?? 1) < DOUBTFUL_BELOW);
  return { text, origin, words, doubts: doubtful.map((word) => word.text), rival: null };
}

export const lineFrom = (sent) => ({
  id: sent.id,
  problem: sent.problem ?? null,
  polygon: sent.polygon ?? [],
  baseline: sent.baseline ?? [],
  ...wordingFrom(sent),
});

export const newId = () => `line_${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;

export const wordRanges = (text) => [...text.matchAll(/\S+/g)].map((word) => [word.index, word.index + word[0].length]);

/** A word stays doubtful until it is changed or its line is confirmed. */
export const doubtfulRanges = ({ text, doubts }) => wordRanges(text).filter((range) => doubts.includes(text.slice(...range)));

export const withLine = (content, id, fields) => ({
  ...content,
  lines: content.lines.map((line) => (line.id === id ? { ...line, ...fields } : line)),
});
