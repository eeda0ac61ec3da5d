// Compressed and encoded bytes.

/** @param {Uint8Array} bytes @param {"gzip" | "deflate"} format */
export async function decompressed(bytes, format) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} text */
export function fromBase64(text) {
  const symbols = atob(text);
  const bytes = new Uint8Array(symbols.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = symbols.charCodeAt(n);
  return bytes;
}
