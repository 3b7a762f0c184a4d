/** JSON in the browser's storage, which may be full, or forbidden inside a frame. */

/** @typedef {"sessionStorage" | "localStorage"} Area */

/** @type {(name: string, area?: Area) => any} Null if nothing is there. */
export function recall(name, area = "sessionStorage") {
  try {
    return JSON.parse(window[area].getItem(`lsq-lab:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown, area?: Area) => boolean} Whether it was kept. */
export function keep(name, value, area = "sessionStorage") {
  try {
    // Otherwise a failed write would leave an older value to be taken for this one.
    window[area].removeItem(`lsq-lab:${name}`);
    window[area].setItem(`lsq-lab:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Unguessable, and available without HTTPS, unlike crypto.randomUUID. */
export const randomKey = () =>
  crypto.getRandomValues(new Uint32Array(4)).reduce((key, part) => key + part.toString(36), "");
