// Drives the packed npm package as read_lines.c does the C library. The option `runtime` names onnxruntime's package.
// With `stock=ALPHABET`, a JSON array, it leaves ours out and reads greedily, as any app could.
import { readFileSync } from "node:fs";

const [model, ...given] = process.argv.slice(2);
const options = { lm: [], runtime: "onnxruntime-web" };
for (const [, name, value] of given.map((option) => option.match(/(.*?)=(.*)/s))) {
  if (name === "lm") options.lm.push(value);
  else options[name.replace("_f", "F")] = /^-?\d+$/.test(value) ? Number(value) : value;
}
const ort = await import(options.runtime);
ort.env.wasm.numThreads = 1;
const sessionOptions = { intraOpNumThreads: 1, logSeverityLevel: 4 };

async function stockReader(alphabet) {
  const session = await ort.InferenceSession.create(model, sessionOptions);
  return {
    description: {},
    close: () => session.release(),
    async read({ data, width, height }) {
      const { log_probs } = await session.run({ pixels: new ort.Tensor("uint8", data, [height, width]) });
      const [frames, classes] = log_probs.dims;
      const path = Array.from({ length: frames }, (_, t) => {
        const frame = log_probs.data.subarray(t * classes, (t + 1) * classes);
        return frame.indexOf(Math.max(...frame));
      });
      const text = path.map((best, t) => (best !== path[t - 1] && alphabet[best]) || "").join("");
      return { text: text.trim().replace(/ +/g, " ") };
    },
  };
}

function* lines(input) {
  for (let at = 0; at < input.length; ) {
    const [width, height] = [input.readInt32LE(at), input.readInt32LE(at + 4)];
    yield { width, height, data: new Uint8Array(input.subarray(at + 8, (at += 8 + width * height))) };
  }
}

const opening = options.stock
  ? stockReader(JSON.parse(options.stock))
  : (await import("mdlstm-htr")).Recognizer.open(ort, model, { ...options, greedy: Boolean(options.greedy), sessionOptions });
const recognizer = await opening.catch((error) => {
  console.error(error.message);
  process.exit(2);
});
const read = (line) => recognizer.read(line, options).catch((error) => ({ error: error.message }));
const readings = await Promise.all([...lines(readFileSync(0))].map(read));
await recognizer.close();
for (const row of [recognizer.description, ...readings]) console.log(JSON.stringify(row));
