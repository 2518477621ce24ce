// index.d.ts documents this. The search is native/reader, compiled to WebAssembly.
import loadSearch from "./dist/search.js";

const OUTPUTS = ["log_probs", "frame_columns", "image"];
const QUIET = { logSeverityLevel: 4 }; // errors reach us as exceptions; onnxruntime would print them as well
const MOST_PIXELS = 50_000_000;
const IS_NODE = typeof process === "object" && Boolean(process.versions?.node);

let loading;

export class Recognizer {
  #runtime;
  #search;
  #session;
  #network;
  #turn = Promise.resolve();

  static async open(runtime, model, options = {}) {
    const { bundledFolder = "", language = "", search = "", lm = [], greedy = false, beam = 0 } = options;
    const recognizer = new Recognizer();
    recognizer.#runtime = runtime;
    recognizer.#search = await (loading ??= loadSearch());
    recognizer.#session = new recognizer.#search.Session();
    try {
      await recognizer.#open(String(model), options.sessionOptions, {
        bundledFolder: withoutFinalSlash(String(bundledFolder)),
        search: String(search),
        lm: [lm].flat().map(String),
        ...{ language, greedy, beam },
      });
    } catch (error) {
      await recognizer.close();
      throw error;
    }
    return recognizer;
  }

  async read(image, { nbest = 0 } = {}) {
    const { width, height } = image;
    const pixels = new this.#runtime.Tensor("uint8", greyOnWhite(image), [height, width]);
    return this.#inTurn(async () => {
      if (!this.#network) throw new Error("the recogniser is closed.");
      const outputs = await this.#network.run({ pixels }, OUTPUTS, QUIET).catch((error) => {
        throw new Error(`${this.#search.runFailure(String(error.message ?? error), width, height)}.`);
      });
      return this.#step(() => this.#session.read(...OUTPUTS.map((name) => outputs[name].data), width, nbest));
    });
  }

  close() {
    return this.#inTurn(async () => {
      this.#session?.delete();
      await this.#network?.release();
      this.#session = this.#network = undefined;
    });
  }

  async #open(model, sessionOptions, options) {
    const contents = await readFile(model);
    if (!contents) throw new Error(`${model}: there is no such model file. Check the path.`);
    const moreOutputs = await this.#step(() => this.#session.describe(model, contents));
    this.description = JSON.parse(await this.#step(() => this.#session.open(options)));
    const extended = new Uint8Array(contents.length + moreOutputs.length);
    extended.set(contents);
    extended.set(moreOutputs, contents.length);
    this.#network = await this.#runtime.InferenceSession.create(extended, { enableMemPattern: false, ...sessionOptions });
  }

  /** onnxruntime-web runs one call at a time. */
  #inTurn(work) {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Takes a step of bindings.cpp, fetching the files that it asks for. */
  async #step(attempt) {
    for (;;) {
      const { value, need, error } = attempt();
      if (error) throw new Error(error);
      if (need === undefined) return value;
      this.#session.give(need, await readFile(need));
    }
  }
}

/** The search adds a slash, and after the root's own that would turn a file's name into a host's. */
function withoutFinalSlash(folder) {
  return folder === "/" ? "/." : folder.replace(/\/$/, "");
}

/** Returns null where there is no such file. */
async function readFile(path) {
  try {
    if (IS_NODE && !/^https?:/.test(path)) {
      const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ "node:fs/promises");
      return await files.readFile(path.startsWith("file:") ? new URL(path) : path);
    }
    const response = await fetch(path);
    // A single-page app's server answers every unknown path with its page, and object stores with 403.
    const isPage = response.ok && response.headers.get("content-type")?.startsWith("text/html");
    if (isPage || response.status === 404 || response.status === 403) return null;
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    if (error.code === "ENOENT") return null;
    throw new Error(`${path}: cannot be read (${error.message}).`, { cause: error });
  }
}

function greyOnWhite({ data, width, height }) {
  const area = width * height;
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1 || area > MOST_PIXELS) {
    throw new Error("the image must have from 1 to 50,000,000 pixels.");
  }
  if (data?.BYTES_PER_ELEMENT !== 1 || (data.length !== area && data.length !== 4 * area)) {
    throw new Error("the image's data must be bytes: one for each pixel, or four for RGBA.");
  }
  if (data.length === area) return new Uint8Array(data);
  return new Uint8Array(area).map((_, pixel) => {
    const at = 4 * pixel;
    const grey = (19595 * data[at] + 38470 * data[at + 1] + 7471 * data[at + 2] + 32768) >> 16; // as Pillow's
    return 255 - Math.round(((255 - grey) * data[at + 3]) / 255);
  });
}
