/** The module `onnxruntime-web` or `onnxruntime-node`. */
export interface Runtime {
  InferenceSession: { create(model: Uint8Array, options?: any): Promise<unknown> };
  Tensor: new (type: "uint8", data: Uint8Array, dims: readonly number[]) => unknown;
}

/** Files are named by URL or, under Node, by path. */
export interface Options {
  /** Where the bundled `*.htrlm` files and `default.search.json` lie. Default: beside the model. */
  bundledFolder?: string | URL;
  /** A code such as "en", "fr" or "de"; only that language's models are loaded. Default: found out for each line. */
  language?: string;
  /** `.htrlm` files to mix with the model's own. "default" stands for the bundled ones; "none" leaves its own out. */
  lm?: string | URL | readonly (string | URL)[];
  /** Settings from `htr-eval --tune`. Default: NAME.search.json beside NAME.onnx, if it is there and is for this model. */
  search?: string | URL;
  /** Take each frame's likeliest character, and use no language model. */
  greedy?: boolean;
  /** Default: 48. */
  beam?: number;
  /** For onnxruntime's `InferenceSession.create`. */
  sessionOptions?: object;
}

/** One line as it was cut out, with dark ink or light. An `ImageData` is one. */
export interface LineImage {
  /** Row after row: one shade of grey for each pixel, or RGBA. */
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

/** Its box is the columns from `x0` up to `x1`, over the image's whole height. Confidences run from 0 to 1. */
export interface Character {
  text: string;
  confidence: number;
  x0: number;
  x1: number;
}

/** What stands between spaces, punctuation included. Its confidence is the chance that all of it is right. */
export interface Word extends Character {
  /** From left to right. */
  characters: Character[];
}

export interface Reading {
  /** In reading order, with accents composed. */
  text: string;
  /** The expected share of right characters. */
  confidence: number;
  /** The code that was given or found out. */
  language: string | null;
  words: Word[];
  /** Best first, `text` included; empty unless asked for. Scores are natural logs, to compare only within a line. */
  nbest: { text: string; score: number }[];
}

export class Recognizer {
  private constructor();
  /** Opens a model from `htr-export --raw`. A missing or damaged file rejects, with an error that names it. */
  static open(runtime: Runtime, model: string | URL, options?: Options): Promise<Recognizer>;
  /** What it reads with. */
  readonly description: { engine: "native" | "greedy"; language_models: string[]; settings: string | null };
  /** Reads one line, first fetching the language models that it is the first to need. `nbest` is at most 1000. */
  read(image: LineImage, options?: { nbest?: number }): Promise<Reading>;
  /** Frees its memory, after the lines that are being read. */
  close(): Promise<void>;
}
