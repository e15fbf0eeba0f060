// Runs in Python's worker, in the place of Pyodide's own module. Left to itself, Pyodide needs
// types of file that some hosts do not know, and may wait for ever when a file does not come.

const FOLDER = new URL("../pyodide/", import.meta.url).href;

function fail(reason) {
  postMessage({ python: "failed", reason });
  return new Promise(() => {});
}

async function fetchOrSayWhy(plainFetch, address, options) {
  const name = address.split("?")[0].split("/").pop();
  const response = await plainFetch(address, options).catch(() => null);
  if (response?.ok) return response;
  // A file that is checked against its hash fails without a status.
  const status = (response ?? (await plainFetch(address).catch(() => null)))?.status;
  if (!status) return fail(`The connection was lost while fetching ${name}.`);
  if (status >= 400) return fail(`The site did not send ${name} (error ${status}).`);
  return fail(`The site's copy of ${name} is damaged.`);
}

let loading;

export function startLoading(options) {
  loading = load(options);
}

/** JupyterLite calls this when the notebook is open, and reports any error in loading. */
export async function loadPyodide({ stdout, stderr }) {
  const python = await loading;
  python.setStdout({ batched: stdout });
  python.setStderr({ batched: stderr });
  return python;
}

async function load(options) {
  if (!self.WebAssembly) return fail("WebAssembly is switched off in this browser.");
  const plainFetch = fetch.bind(self);
  const instantiate = WebAssembly.instantiateStreaming;
  self.fetch = (address, options) => {
    const version = String(address).endsWith(".wasm") ? `?v=${pyodide.version}` : "";
    return fetchOrSayWhy(plainFetch, address + version, options);
  };
  WebAssembly.instantiateStreaming = async (coming, imports) => {
    const [response, type] = [await coming, "application/wasm"];
    // A browser keeps the compiled code for the next visit only if it gets the host's own response.
    const isTyped = response.headers.get("Content-Type") === type;
    const typed = isTyped ? response : new Response(response.body, { headers: { "Content-Type": type } });
    return instantiate(typed, imports).catch((error) => fail(String(error)));
  };
  const [pyodide, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(FOLDER + name)),
  );
  const python = await pyodide.loadPyodide({ ...options, indexURL: FOLDER, createPyodideModule });
  self.fetch = plainFetch;
  WebAssembly.instantiateStreaming = instantiate;
  python.pyimport("concentration_columns.site.preloading").preload();
  return python;
}
