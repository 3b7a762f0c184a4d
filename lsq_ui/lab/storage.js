/** The browser's storage, which may be full, or forbidden inside a frame. */

/** @typedef {"sessionStorage" | "localStorage"} Area */

const PREFIX = "lsq-lab:";
const [KEPT_SETS, KEPT_DAYS] = [12, 30];

/** @type {Record<string, string>} Stands in for storage that will not take a value. */
const unstored = {};

/** @type {(area: Area) => Record<string, string>} JSON, by name. */
export function everythingIn(area) {
  /** @type {[string, string][]} */
  let entries = [];
  try {
    entries = Object.entries(window[area]);
  } catch {
    // Then there is only what this tab has been asked to keep.
  }
  /** @param {[string, string][]} all @param {string} prefix */
  const under = (all, prefix) =>
    all.flatMap(([key, text]) => (key.startsWith(prefix) ? [[key.slice(prefix.length), text]] : []));
  return Object.fromEntries([...under(entries, PREFIX), ...under(Object.entries(unstored), area)]);
}

/** @type {(name: string, area?: Area) => any} Null if nothing is there. */
export function recall(name, area = "sessionStorage") {
  try {
    return JSON.parse(everythingIn(area)[name] ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown, area?: Area) => boolean} Whether it will outlast the page. */
export function keep(name, value, area = "sessionStorage") {
  try {
    window[area].setItem(PREFIX + name, JSON.stringify(value));
    delete unstored[area + name];
  } catch {
    unstored[area + name] = JSON.stringify(value);
  }
  return !(area + name in unstored);
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Runs one transaction on the data sets and the times at which each was last used. @template T @param {(sets: IDBObjectStore, used: IDBObjectStore) => Promise<T>} work */
async function withDataSets(work) {
  const opening = indexedDB.open("lsq-lab");
  opening.onupgradeneeded = () => ["sets", "used"].map((name) => opening.result.createObjectStore(name));
  const database = await answerTo(opening);
  const transaction = database.transaction(["sets", "used"], "readwrite");
  const finished = new Promise((resolve, reject) =>
    Object.assign(transaction, { oncomplete: resolve, onabort: reject }),
  );
  const [result] = await Promise.all([
    work(transaction.objectStore("sets"), transaction.objectStore("used")),
    finished,
  ]);
  database.close();
  return result;
}

/** Forgets all but the recent ones. @param {IDBObjectStore} sets @param {IDBObjectStore} used */
async function tidy(sets, used) {
  const [keys, times] = await Promise.all([answerTo(used.getAllKeys()), answerTo(used.getAll())]);
  const oldest = Math.max(Date.now() - KEPT_DAYS * 86_400_000, times.toSorted((a, b) => b - a)[KEPT_SETS - 1] ?? 0);
  for (const [i, key] of keys.entries()) if (times[i] < oldest) for (const table of [sets, used]) table.delete(key);
}

/** @type {(key: string, data: unknown) => Promise<void>} Rejects if there is no room. */
export const keepDataSet = (key, data) =>
  withDataSets((sets, used) => {
    sets.put(data, key);
    used.put(Date.now(), key);
    return tidy(sets, used);
  });

/** @type {(key: string) => Promise<any>} Undefined if it is not there. */
export const recallDataSet = (key) =>
  withDataSets(async (sets, used) => {
    await tidy(sets, used);
    const data = await answerTo(sets.get(key));
    if (data) used.put(Date.now(), key);
    return data;
  }).catch(() => undefined);
