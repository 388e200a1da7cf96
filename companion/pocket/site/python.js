// Starts Pyodide on the files that companion/pocket/bundle.py packed.

import { address } from "./edition.js";
import { FOLDER } from "./mirror.js";

const LIBRARY = "/lib/pocket";
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==";
const TAR_BLOCK = 512;

async function fetchBundle() {
  const response = await fetch(address("python.bin"));
  if (!response.ok || !response.body) throw new Error(`python.bin: ${response.status}`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** @type {(tar: Uint8Array, fs: any) => void} */
function unpack(tar, fs) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at];) {
    /** @type {(start: number, end: number) => string} */
    const field = (start, end) => decoder.decode(tar.subarray(at + start, at + end)).split("\0")[0];
    const [path, size] = [`${LIBRARY}/${field(0, 100)}`, parseInt(field(124, 136), 8)];
    at += TAR_BLOCK;
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fs.writeFile(path, tar.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

/** Pyodide only logs a failure of its WebAssembly, and then waits for ever. This rejects instead. */
function wasmFailure() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, failed) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiateStreaming(...given);
      instance.catch(failed);
      return instance;
    };
  });
}

/**
 * Pyodide calls C functions through a small wasm-gc module, which crashes the page on iOS 18
 * (pyodide#5428 and #5670). If that module cannot be compiled, Pyodide uses JavaScript instead.
 */
function refuseTrampolineModule() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError("wasm-gc is not safe here.");
      return new Module(bytes);
    },
  });
}

/** @param {Promise<Uint8Array>} bundle */
async function load(bundle) {
  const { loadPyodide } = await import(address("pyodide/pyodide.mjs"));
  return loadPyodide({
    indexURL: address("pyodide/"),
    stdLibURL: EMPTY_ZIP,
    env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1", FRONTLINE_HOME: FOLDER },
    // Without its files Python must not start at all, and `startPython` has the failure.
    fsInit: async (/** @type {any} */ fs) => unpack(await bundle.catch(() => new Promise(() => {})), fs),
  });
}

/** @returns {Promise<any>} */
export async function startPython() {
  // An iPad calls itself a Macintosh, and a worker has no `maxTouchPoints` to tell them apart.
  if (/iPhone|iPad|Macintosh/.test(navigator.userAgent)) refuseTrampolineModule();
  const bundle = fetchBundle();
  const [pyodide] = await Promise.all([Promise.race([wasmFailure(), load(bundle)]), bundle]);
  return pyodide;
}
