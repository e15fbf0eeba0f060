// Added to JupyterLite's service worker.

// Asks the host whether each file is current, so that a newer site never mixes with an older one's
// cached files. These have a hash or a version in their address, so they need no asking.
const UNCHANGING = /^(build|extensions)\/.*[.=][0-9a-f]{7,}(\.js)?$|^pyodide\/.*\?v=/;
const plainFetch = self.fetch.bind(self);
// A reload asks about those too, in case the browser has kept a damaged copy.
let isReload = false;
self.fetch = async (request) => {
  if (request.mode === "navigate") isReload = ["no-cache", "reload"].includes(request.cache);
  if (!isReload && UNCHANGING.test(request.url.replace(self.registration.scope, ""))) {
    const kept = await plainFetch(request, { cache: "force-cache" });
    if (kept.ok) return kept;
  }
  return plainFetch(request, { cache: "no-cache" });
};

// After a forced reload, a page has no worker until it asks.
self.addEventListener("message", (event) => event.waitUntil(self.clients.claim()));
