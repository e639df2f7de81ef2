// Talking to Python. A server that has forgotten the graph or the model is sent them again.

import { word } from "./dom.js";
import { question } from "./graph.js";
import { looks, work } from "./state.js";

export class Refusal extends Error {
  constructor(status, said) {
    super(said.error);
    Object.assign(this, { status, line: said.line, column: said.column });
  }
}

export async function post(route, fields, query = "") {
  const body = fields instanceof Blob ? fields : JSON.stringify(fields);
  let response, said;
  try {
    response = await fetch(`api/${route}?lang=${looks.language}${query}`, { method: "POST", body });
    said = await response.json();
  } catch {
    throw new Refusal(0, { error: word("offline") });
  }
  if (!response.ok) throw new Refusal(response.status, said);
  return said;
}

// Opened files are kept by the browser, so that their models outlast the server.
const shelf = () => caches.open("perpend");
const MOST_SHELVED = 8;

export async function openFile(file, name = file.name) {
  const found = await post("file", file, `&name=${encodeURIComponent(name)}`);
  if (found.tables) {
    shelf().then(async (files) => {
      await files.put(found.tables, new Response(file));
      for (const old of (await files.keys()).slice(0, -MOST_SHELVED)) files.delete(old);
    }).catch(() => {});
  }
  return found;
}

async function resendTables() {
  try {
    if (work.source?.example) return (await post("example", { name: work.source.example })).tables;
    if (!work.source?.file) return work.tables;
    const kept = await (await shelf()).match(work.tables);
    return (await openFile(await kept.blob(), work.source.file)).tables;
  } catch {
    return null;
  }
}

export async function ask(route, key, more = {}) {
  const { text, places, aliases } = work;
  const asked = question();
  const fields = () => ({ key, ...asked, tables: work.tables, aliases, ...more });
  try {
    return await post(route, fields());
  } catch (refusal) {
    if (refusal.status !== 410) throw refusal;
    ({ key } = await post("graph", { text, places }));
    work.tables = await resendTables();
    return post(route, fields());
  }
}

// Runs one call at a time; of those that wait, only the last. `job` is told when it is outdated.
export function latest(job) {
  let running = false;
  let waiting = false;
  return async () => {
    waiting = true;
    if (running) return;
    running = true;
    try {
      while (waiting) {
        waiting = false;
        await job(() => waiting);
      }
    } finally {
      running = false;
    }
  };
}
