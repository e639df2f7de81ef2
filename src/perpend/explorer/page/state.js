// All that the page remembers. `work` can be undone; `looks` cannot. Both outlast a reload.

const MOST_UNDONE = 100;
const MOST_STORED = 1000000;

// `text` is the last good graph, and `draft` what has been typed since, or null.
export const work = {
  text: "", draft: null, places: [], x: [], y: [], given: [], evidence: [], tables: null, source: null, aliases: [],
};
export const looks = { language: "en", tab: "paths", camera: null, quiz: { seed: 0, number: 0, reply: "", results: [] } };

let storeKey;
let past = [];
let future = [];
let lastKind;

export function recall(id) {
  storeKey = `perpend ${id}`;
  try {
    const stored = JSON.parse(sessionStorage.getItem(storeKey) ?? localStorage.getItem(storeKey));
    if (!stored) return false;
    Object.assign(work, stored.work);
    Object.assign(looks, stored.looks);
    ({ past, future } = stored);
    return true;
  } catch {
    return false;
  }
}

// Each tab has its own copy, and a new tab starts from the latest. False if neither could be kept.
export function store() {
  const fitting = (steps) => {
    let size = 0;
    return steps.toReversed().filter((step) => (size += step.length) < MOST_STORED).toReversed();
  };
  const text = JSON.stringify({ work, looks, past: fitting(past), future: fitting(future) });
  return ["localStorage", "sessionStorage"].map((kind) => {
    try {
      window[kind].setItem(storeKey, text);
      return true;
    } catch {
      return false;
    }
  }).includes(true);
}

// A run of changes of one `kind`, such as typing, is undone together.
export function change(values, kind) {
  const before = JSON.stringify(work);
  Object.assign(work, values);
  if (JSON.stringify(work) === before) return;
  if (!kind || kind !== lastKind) past = [...past.slice(-MOST_UNDONE), before];
  future = [];
  lastKind = kind;
}

export const endRun = () => (lastKind = undefined);
export const canTravel = (back) => (back ? past : future).length > 0;

export function travel(back) {
  const [from, to] = back ? [past, future] : [future, past];
  if (!from.length) return;
  to.push(JSON.stringify(work));
  Object.assign(work, JSON.parse(from.pop()));
  endRun();
}
