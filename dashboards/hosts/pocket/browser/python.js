// Starts Pyodide with our modules and data in place.

import { loadPyodide } from "./pyodide.mjs";

const TAR_BLOCK = 512;

function unpack(FS, archive, folder) {
  const decoder = new TextDecoder();
  const made = new Set();
  for (let at = 0; archive[at]; ) {
    const field = (start, length) => decoder.decode(archive.subarray(at + start, at + start + length)).split("\0")[0];
    const [path, size] = [`${folder}/${field(345, 155)}/${field(0, 100)}`, parseInt(field(124, 12), 8)];
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) FS.mkdirTree(parent), made.add(parent);
    at += TAR_BLOCK;
    FS.writeFile(path, archive.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

// Pyodide only logs that a browser can't run its WebAssembly, and then waits for ever.
function refusalOfWasm() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch((error) => {
      reject(Object.assign(new Error(error.message), { problem: error instanceof WebAssembly.CompileError ? "too_old" : "broken" }));
      throw error;
    });
  });
}

export function startPython() {
  const archive = fetch(new URL("packages.tar", import.meta.url)).then((response) => response.arrayBuffer());
  const refusal = refusalOfWasm();
  const loading = loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    fsInit: async (FS, { sitePackages }) => unpack(FS, new Uint8Array(await archive), sitePackages),
  });
  return Promise.race([loading, refusal]);
}
