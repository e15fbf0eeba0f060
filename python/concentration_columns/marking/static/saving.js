// Talks to the server. A change waits in the browser's storage until the server has it on disk,
// so it outlasts a stopped server, a reload and a closed tab.

const link = location.hash.match(/^#token=((\w+)\.\w+)$/);
/** Stands for one marker in one grades folder. */
export const session = link ? link[2] : location.hash.slice(1).split("/")[0];
if (link) localStorage.setItem(`token:${session}`, link[1]);

const WAITING = `waiting:${session}`;
const PATIENCE_MS = 20000;

class Refused extends Error {}

export async function ask(path, body) {
  const headers = { "X-Token": localStorage.getItem(`token:${session}`) ?? "" };
  const options = { headers, signal: AbortSignal.timeout(PATIENCE_MS) };
  if (body) {
    headers["Content-Type"] = "application/json";
    Object.assign(options, { method: "POST", body: JSON.stringify(body) });
  }
  const response = await fetch(path, options).catch(() => {
    throw new Error(
      `The mark command is not answering. Run it again, with --port ${location.port}, ` +
        "and open its link in this browser.",
    );
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const problem = answer?.problem ?? "The mark command went wrong. Its terminal says how.";
  throw response.status === 409 ? new Refused(problem) : new Error(problem);
}

export function waiting() {
  return JSON.parse(localStorage.getItem(WAITING) ?? "[]");
}

/** It takes the place of any earlier change to the same mark or comment. */
export function remember(change) {
  const target = (each) => JSON.stringify([each.key, each.part, each.place, each.row]);
  const others = waiting().filter((each) => target(each) !== target(change));
  localStorage.setItem(WAITING, JSON.stringify([...others, change]));
}

/** In order, and from one tab at a time. It throws if a change is left waiting. */
export function sendAll(onSaved, onRefused) {
  return navigator.locks.request(WAITING, async () => {
    for (let change; (change = waiting()[0]); ) {
      try {
        onSaved(change, await ask("change", change));
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        onRefused(change, error.message);
      }
      const rest = waiting().filter((each) => JSON.stringify(each) !== JSON.stringify(change));
      localStorage.setItem(WAITING, JSON.stringify(rest));
    }
  });
}
