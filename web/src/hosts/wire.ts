/** The message format of explorer/wire.py: a length, JSON, then the arrays that it points to. */

const ARRAYS = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};
const ALIGNMENT = 8;

const aligned = (size: number) => Math.ceil(size / ALIGNMENT) * ALIGNMENT;

export function unpack<T>(message: Uint8Array): T {
  const bytes = message.byteOffset % ALIGNMENT ? message.slice() : message;
  const buffer = bytes.buffer as ArrayBuffer;
  const size = new DataView(buffer, bytes.byteOffset).getUint32(0, true);
  const start = bytes.byteOffset + aligned(4 + size);
  const revive = (value: unknown): unknown => {
    if (value === null || typeof value !== "object") return value;
    const entries = value as Record<string, unknown>;
    if (Array.isArray(entries.$array)) {
      const [type, offset, length] = entries.$array as [keyof typeof ARRAYS, number, number];
      return new ARRAYS[type](buffer, start + offset, length);
    }
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      if (typeof entries[key] === "object") entries[key] = revive(entries[key]);
    }
    return value;
  };
  return revive(JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + size)))) as T;
}

export function pack(value: unknown): Uint8Array<ArrayBuffer> {
  const parts: [number, Uint8Array][] = [];
  let end = 0;
  const json = JSON.stringify(value, (_key, each) => {
    if (!ArrayBuffer.isView(each)) return each;
    const [type, kind] = Object.entries(ARRAYS).filter(([, kind]) => each instanceof kind)[0];
    const offset = end;
    parts.push([offset, new Uint8Array(each.buffer, each.byteOffset, each.byteLength)]);
    end += aligned(each.byteLength);
    return { $array: [type, offset, each.byteLength / kind.BYTES_PER_ELEMENT] };
  });
  const header = new TextEncoder().encode(json);
  const start = aligned(4 + header.length);
  const message = new Uint8Array(start + end);
  new DataView(message.buffer).setUint32(0, header.length, true);
  message.set(header, 4);
  for (const [offset, part] of parts) message.set(part, start + offset);
  return message;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
