// Added to JupyterLite's service worker.

// Asks the host whether each file is current, so that a newer site never mixes with an older one's
// cached files. Those in build/ are named by their content.
const plainFetch = self.fetch.bind(self);
const unchanging = new URL("build/", self.registration.scope).href;
self.fetch = (request) => {
  const isFixed = request.url.startsWith(unchanging) && request.url.includes(".js?");
  return plainFetch(request, isFixed ? undefined : { cache: "no-cache" });
};

// After a forced reload, a page has no worker until it asks.
self.addEventListener("message", (event) => event.waitUntil(self.clients.claim()));
