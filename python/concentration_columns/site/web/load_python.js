// Runs in Python's worker, in the place of Pyodide's own module. Left to itself, Pyodide needs
// types of file that some hosts do not know, and may wait for ever when a file does not come.

const FOLDER = new URL("../pyodide/", import.meta.url).href;

function fail(reason) {
  postMessage({ python: "failed", reason });
  return new Promise(() => {});
}

async function fetchOrSayWhy(plainFetch, address, options) {
  const name = String(address).split("/").pop();
  const response = await plainFetch(address, options).catch(() => null);
  if (response?.ok) return response;
  // A file that is checked against its hash fails without a status.
  const status = (response ?? (await plainFetch(address).catch(() => null)))?.status;
  if (!status) return fail(`The connection was lost while fetching ${name}.`);
  if (status >= 400) return fail(`The site did not send ${name} (error ${status}).`);
  return fail(`The site's copy of ${name} is damaged.`);
}

export async function loadPyodide(options) {
  if (!self.WebAssembly) return fail("WebAssembly is switched off in this browser.");
  const plainFetch = fetch.bind(self);
  const instantiate = WebAssembly.instantiateStreaming;
  self.fetch = (...request) => fetchOrSayWhy(plainFetch, ...request);
  WebAssembly.instantiateStreaming = async (response, imports) => {
    const headers = { "Content-Type": "application/wasm" };
    const typed = new Response((await response).body, { headers });
    return instantiate(typed, imports).catch((error) => fail(String(error)));
  };
  const [pyodide, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(FOLDER + name)),
  );
  const python = await pyodide.loadPyodide({ ...options, indexURL: FOLDER, createPyodideModule });
  self.fetch = plainFetch;
  WebAssembly.instantiateStreaming = instantiate;
  return python;
}
