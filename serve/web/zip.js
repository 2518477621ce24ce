// A ZIP archive without compression, which the images would not gain from.

const MAX_FILES = 0xffff;
const UTF8_NAMES = 0x0800;
const JANUARY_1980 = 0x21;

const CRC_TABLE = Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~0);
const u16 = (value) => [value & 255, (value >>> 8) & 255];
const u32 = (value) => [...u16(value), ...u16(value >>> 16)];
const record = (...fields) => new Uint8Array(fields.flat());

/** Packs [name, Blob] pairs into one Blob. */
export async function zip(files) {
  if (files.length > MAX_FILES) throw new Error(`an archive holds at most ${MAX_FILES} files`);
  const contents = [];
  const directory = [];
  let offset = 0;
  for (const [path, blob] of files) {
    const name = [...new TextEncoder().encode(path)];
    const crc = crc32(new Uint8Array(await blob.arrayBuffer()));
    const facts = [
      u16(20), u16(UTF8_NAMES), u16(0), u16(0), u16(JANUARY_1980),
      u32(crc), u32(blob.size), u32(blob.size), u16(name.length), u16(0),
    ].flat();
    const header = record(u32(0x04034b50), facts, name);
    contents.push(header, blob);
    directory.push(record(u32(0x02014b50), u16(20), facts, u16(0), u16(0), u16(0), u32(0), u32(offset), name));
    offset += header.length + blob.size;
  }
  const count = u16(files.length);
  const end = record(u32(0x06054b50), u32(0), count, count, u32(new Blob(directory).size), u32(offset), u16(0));
  return new Blob([...contents, ...directory, end], { type: "application/zip" });
}
