// Talks to the server. A change waits in the browser's storage until the server has it on disk,
// so it outlasts a stopped server, a reload and a closed tab. One that the server refuses is held
// there until the marker decides.

const link = location.hash.match(/^#token=((\w+)\.\w+)$/);
/** Identifies one marker in one grades folder. */
export const session = link ? link[2] : location.hash.slice(1).split("/")[0];
if (link) localStorage.setItem(`token:${session}`, link[1]);

const WAITING = `changes:${session}`;
const TAB = crypto.randomUUID();

export class Refused extends Error {}

export async function ask(path, body, seconds = 20) {
  const headers = { "X-Token": localStorage.getItem(`token:${session}`) ?? "" };
  const options = { headers, signal: AbortSignal.timeout(seconds * 1000) };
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
  const problem = answer?.problem ?? "The mark command had an error. See its terminal.";
  throw response.status === 409 ? Object.assign(new Refused(problem), answer) : new Error(problem);
}

/** Each change has a key of its own, so that two tabs never write over one another's. */
export function waiting() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(`${WAITING}:`));
  const changes = names.map((name) => JSON.parse(localStorage.getItem(name))).filter(Boolean);
  return changes.sort((one, other) => one.time - other.time);
}

const nameOf = (change) => `${WAITING}:${change.slot}`;
const stored = (change) => JSON.parse(localStorage.getItem(nameOf(change)));
export const store = (change) => localStorage.setItem(nameOf(change), JSON.stringify(change));
export const forget = (change) => localStorage.removeItem(nameOf(change));

const slotOf = (change) => JSON.stringify([TAB, change.key, change.version, change.part, change.place]);
/** This tab's changes to the boxes for one version of a student's work. */
export const waitingFor = (open) => waiting().filter((each) => each.slot === slotOf({ ...each, ...open }));

/** A change to a box takes the place of this tab's last one, if that is still waiting. */
export function remember(change) {
  const slot = change.from ? slotOf(change) : crypto.randomUUID();
  const old = stored({ slot });
  // The server may have one that was sent, though no answer came.
  const from = old ? [...old.from, ...(old.was_sent && !old.held ? [old.to] : [])] : change.from;
  const time = performance.timeOrigin + performance.now();
  store({ ...change, slot, from, time, held: old?.held });
}

/** In order, and from one tab at a time. It throws if a change is left that could be saved. */
export function sendAll(onSaved) {
  return navigator.locks.request(WAITING, async () => {
    for (let change; (change = waiting().find((each) => !each.held)); ) {
      store({ ...change, was_sent: true });
      try {
        const answer = await ask("change", change);
        if (stored(change)?.time === change.time) forget(change);
        onSaved(answer);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        store({ ...(stored(change) ?? change), held: { why: error.message, stored: error.stored } });
      }
    }
  });
}
