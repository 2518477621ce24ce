// What stands in for the folder when the server has none: dropped files are read, and kept only while this tab is open.

import { downloadDocuments, formOf, requestJson } from "./api.js";
import { isChecked } from "./lines.js";

const isXml = ({ path }) => /\.xml$/i.test(path);
const stemOf = ({ path }) => path.replace(/(\.(alto|page))?\.[^.]*$/i, "");
const naturally = (a, b) => a.localeCompare(b, undefined, { numeric: true });

export class LooseFiles extends EventTarget {
  canCorrect = false;
  name = "Handwriting";
  order = [];
  summaries = new Map();
  #records = new Map(); // by id, in the form that /v1/download takes
  #lastId = 0;

  page = async (id) => this.summaries.get(id);

  image = async (id) => {
    const { page, lines } = this.#records.get(id);
    const [, type, base64] = (page ?? lines[0]).image.match(/^data:(.*?);base64,(.*)$/);
    return new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], { type });
  };

  thumbnail = this.image;

  /** Returns the number of pages left out. */
  async download(format, page) {
    const ids = page ? [page] : this.order;
    const documents = ids.flatMap((id) => this.#records.get(id) ?? []);
    if (!documents.length) throw new Error("No page has been read yet.");
    await downloadDocuments(documents, { format });
    return ids.length - documents.length;
  }

  async reorder(order) {
    this.order = order;
    this.dispatchEvent(new Event("change"));
  }

  clear() {
    this.#records.clear();
    return this.reorder([]);
  }

  /** Reads dropped files, each {file, path}, and yields {path, error} after each. */
  async *add(files, signal) {
    const xmls = new Set(files.filter(isXml));
    const jobs = files.filter((file) => !isXml(file) && !/\.txt$/i.test(file.path)).map((image) => {
      const xml = [...xmls].find((file) => files.length === 2 || stemOf(file) === stemOf(image));
      xmls.delete(xml);
      return { image, xml, id: this.#placeFor(image.path) };
    });
    this.reorder(this.order);
    try {
      for (const { path } of xmls) yield { path, error: new Error("Add it together with its image, which must have the same name.") };
      for (const job of jobs) {
        await this.#read(job, signal);
        yield* [job.image, job.xml].filter(Boolean);
      }
    } finally {
      const unread = jobs.map(({ id }) => id).filter((id) => !["ready", "failed"].includes(this.summaries.get(id)?.state));
      this.reorder(this.order.filter((id) => !unread.includes(id)));
    }
  }

  /** A new scan of a page that failed takes its place. */
  #placeFor(name) {
    const failed = this.order.find((id) => this.summaries.get(id).name === name && this.summaries.get(id).state === "failed");
    const id = failed ?? String(++this.#lastId);
    if (!failed) this.order.push(id);
    this.#note(id, { name, state: "waiting", problem: null });
    return id;
  }

  #note(id, fields) {
    const old = this.summaries.get(id) ?? { id, lines: null, content: [], notices: [], turn: 0, revision: 0 };
    this.summaries.set(id, { ...old, ...fields, revision: old.revision + 1 });
  }

  async #read({ image, xml, id }, signal) {
    const ids = [id];
    try {
      const fields = { image: image.file, xml: xml?.file, images: true, keep_text: xml && true, layout: this.layout };
      const parts = partsOf(await requestJson("v1/recognize", { method: "POST", body: formOf(fields), signal }), xml);
      for (const [index, part] of parts.entries()) {
        ids[index] ??= String(++this.#lastId);
        await this.#keep(ids[index], parts.length > 1 ? `${image.path}#${index + 1}` : image.path, part);
      }
    } catch (error) {
      if (!signal.aborted) this.#note(id, { state: "failed", problem: error.message });
    }
    if (!signal.aborted) this.reorder(this.order.flatMap((other) => (other === id ? ids : other)));
  }

  async #keep(id, name, { page, lines }) {
    if (page && !page.image) return this.#note(id, { name, state: "failed", problem: page.problems.join(" ") });
    if (page) lines = lines.map((line) => ({ ...line, image: undefined })); // the page's holds them all
    this.#records.set(id, { name, page, lines });
    const { width, height } = page ?? (await createImageBitmap(await this.image(id)));
    const whole = [[0, 0], [width, 0], [width, height], [0, height]];
    const words = lines.filter((line) => !isChecked(line)).flatMap((line) => line.words);
    this.#note(id, {
      name, width, height,
      state: "ready",
      notices: page ? [...page.problems, ...page.notices] : [],
      content: lines.map((line, index) => ({ polygon: whole, ...line, id: `line_${index}` })),
      lines: lines.length,
      checked: lines.filter(isChecked).length,
      words: words.length,
      errors: words.reduce((sum, word) => sum + 1 - word.confidence, 0),
    });
  }
}

/** Sorts the lines of an answer by page. A single line has no page. */
function partsOf(answer, hasXml) {
  const parts = answer.pages.map((page) => ({ id: page.id, page, lines: [] }));
  for (const line of answer.lines) {
    const part = parts.find(({ id }) => hasXml || line.id.startsWith(`${id}#`));
    if (part) part.lines.push(line);
    else parts.push({ id: line.id, page: null, lines: [line] });
  }
  return parts.sort((a, b) => naturally(a.id, b.id));
}
