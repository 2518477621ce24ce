// Reads one line with onnxruntime-web. The MDLSTM layers run as the ONNX function that the model file holds.

import * as ort from "./node_modules/onnxruntime-web/dist/ort.wasm.min.mjs";
import { greyOnWhite, prepare } from "./prepare.js";

const METADATA_PROPS = 14; // a field of ONNX's ModelProto, holding a key (1) and a value (2)

export async function loadModel(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.statusText}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const info = JSON.parse(metadata(bytes).htr);
  return { info, session: await ort.InferenceSession.create(bytes) };
}

export async function readLine({ info, session }, file) {
  const { width, height, pixels } = prepare(await greyOnWhite(file), info.preparation);
  const outputs = await session.run({
    image: new ort.Tensor(Float32Array.from(pixels, (pixel) => pixel / 255), [1, 1, height, width]),
    sizes: new ort.Tensor(BigInt64Array.from([height, width], BigInt), [1, 2]),
  });
  return bestPath(outputs.log_probs.data, Number(outputs.lengths.data[0]), info);
}

/** Takes each frame's best class, merges repeats, and drops blanks. */
function bestPath(logProbs, frames, { alphabet, blank }) {
  const classes = alphabet.length + 1;
  const path = Array.from({ length: frames }, (_, t) => {
    const frame = logProbs.subarray(t * classes, (t + 1) * classes);
    return frame.indexOf(Math.max(...frame));
  });
  const text = path.filter((best, t) => best !== blank && best !== path[t - 1]).map((best) => alphabet[best]).join("");
  return text.split(alphabet.includes(" ") ? " " : "|").filter(Boolean).join(" ").normalize("NFC");
}

/** onnxruntime-web does not hand out a model's metadata, so this takes it from the file. */
function metadata(model) {
  const entries = [...fields(model)].filter(([number]) => number === METADATA_PROPS);
  return Object.fromEntries(entries.map(([, entry]) => [...fields(entry)].map(([, b]) => new TextDecoder().decode(b))));
}

/** Yields [number, bytes] for the length-delimited fields of a protobuf message. ModelProto's others are varints. */
function* fields(bytes) {
  let position = 0;
  const varint = () => {
    const byte = bytes[position++];
    return byte >= 128 ? byte - 128 + 128 * varint() : byte;
  };
  while (position < bytes.length) {
    const [tag, value] = [varint(), varint()];
    if (tag % 8 === 2) yield [tag >> 3, bytes.subarray(position, (position += value))];
  }
}
