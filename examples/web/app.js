import { Recognizer } from "./node_modules/mdlstm-htr/index.js";
import * as ort from "./node_modules/onnxruntime-web/dist/ort.wasm.min.mjs";

const DOUBTFUL = 0.5;
const [select, input, img, output] = ["select", "input", "img", "output"].map((tag) => document.querySelector(tag));
let recognizer;

async function open() {
  await recognizer?.close();
  recognizer = undefined;
  // Make raw.onnx with: htr-export default examples/web/raw.onnx --raw
  recognizer = await Recognizer.open(ort, "raw.onnx", { bundledFolder: "../../data", language: select.value });
  await read();
}

async function read() {
  const [file] = input.files;
  if (!file) return output.replaceChildren();
  URL.revokeObjectURL(img.src);
  img.src = URL.createObjectURL(file);
  const line = await recognizer.read(await pixelsOf(file));
  output.replaceChildren(...line.words.flatMap((word, number) => [number ? " " : "", shown(word)]));
}

async function pixelsOf(file) {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

function shown({ text, confidence }) {
  return Object.assign(document.createElement(confidence < DOUBTFUL ? "mark" : "span"), { textContent: text });
}

async function busy(message, work) {
  output.value = message;
  select.disabled = input.disabled = true;
  await work().catch((error) => (output.value = `Failed: ${error.message}`));
  select.disabled = false;
  input.disabled = !recognizer;
}

const browsers = navigator.language.slice(0, 2);
if ([...select.options].some((option) => option.value === browsers)) select.value = browsers;
select.onchange = () => busy("Loading the model…", open);
input.onchange = () => busy("Reading…", read);
select.onchange();
