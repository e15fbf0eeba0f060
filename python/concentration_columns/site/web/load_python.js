// Runs in Python's worker, in the place of Pyodide's own module. Left to itself, Pyodide needs
// types of file that some hosts do not know, and may wait forever when a file does not arrive.

const FOLDER = new URL("../pyodide/", import.meta.url).href;
const PRELOAD = `
import importlib
importlib.invalidate_caches()
importlib.import_module("concentration_columns.site.preloading").preload()
`;

function fail(reason) {
  postMessage({ python: "failed", reason });
  return new Promise(() => {});
}

const fileName = (address) => address.split("?")[0].split("/").pop();
const failAsDamaged = (name) => fail(`${name} arrived damaged or incomplete.`);

async function fetchOrSayWhy(plainFetch, address, options) {
  const name = fileName(address);
  const response = await plainFetch(address, options).catch(() => null);
  if (response?.ok) return response;
  if (!response) return fail(`The connection was lost while fetching ${name}.`);
  return fail(`The site did not send ${name} (error ${response.status}).`);
}

// Do not use a download's `body` stream. When a page is left, Chromium freezes its worker, and the
// tab crashes if that stream then gets more data.
async function downloaded(response, type = "") {
  const bytes = await response.arrayBuffer().catch(() => failAsDamaged(fileName(response.url)));
  return new Response(bytes, { headers: { "Content-Type": type } });
}

async function fetchPacked(name) {
  const { body } = await downloaded(await fetch(FOLDER + name));
  const bytes = new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return new Uint8Array(await bytes.catch(() => failAsDamaged(name)));
}

/** See _packed in runtime.py. */
function unpack(bytes, FS, folder) {
  let start = bytes.indexOf("\n".charCodeAt()) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}

let loading;

export function startLoading(packagesFile, sitePackages) {
  loading = load(packagesFile, sitePackages);
}

/** JupyterLite calls this when the notebook is open, and reports any error in loading. */
export async function loadPyodide({ stdout, stderr }) {
  const python = await loading;
  python.setStdout({ batched: stdout });
  python.setStderr({ batched: stderr });
  return python;
}

async function load(packagesFile, sitePackages) {
  if (!self.WebAssembly) return fail("WebAssembly is switched off in this browser.");
  const plainFetch = fetch.bind(self);
  const instantiate = WebAssembly.instantiateStreaming;
  self.fetch = (address, options) => {
    // So that worker.js takes it from the cache.
    const version = String(address).endsWith(".wasm") ? `?v=${pyodide.version}` : "";
    return fetchOrSayWhy(plainFetch, address + version, options);
  };
  WebAssembly.instantiateStreaming = async (coming, imports) => {
    const [response, type] = [await coming, "application/wasm"];
    // A browser keeps the compiled code for the next visit only if it gets the host's own response.
    const isTyped = response.headers.get("Content-Type") === type;
    const typed = isTyped ? response : await downloaded(response, type);
    return instantiate(typed, imports).catch((error) => fail(String(error)));
  };
  const [pyodide, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(FOLDER + name)),
  );
  const env = { PYTHONSTARTUP: `${sitePackages}/concentration_columns/site/kernel_startup.ipy` };
  const [python, packages] = await Promise.all([
    pyodide.loadPyodide({ indexURL: FOLDER, createPyodideModule, env }),
    fetchPacked(packagesFile),
  ]);
  self.fetch = plainFetch;
  WebAssembly.instantiateStreaming = instantiate;
  unpack(packages, python.FS, sitePackages);
  // As a task, which is how JupyterLite starts a kernel. A plain call changes how deep cells recurse.
  await python.runPythonAsync(PRELOAD, { globals: python.toPy({}) });
  return python;
}
