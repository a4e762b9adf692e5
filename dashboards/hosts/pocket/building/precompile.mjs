// Runs precompile.py in Pyodide, since only that Python can write its own bytecode.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
// The same bytes each time, and no columns for tracebacks, which are a fifth of them.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL: "pyodide/", env });
pyodide.mountNodeFS("/work", ".");
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
