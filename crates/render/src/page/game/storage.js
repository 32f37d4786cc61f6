// What the browser keeps between visits.

/** @type {(name: string) => string | null} */
export function recall(name) {
  try {
    return localStorage.getItem(`magicboard ${name}`);
  } catch {
    // A browser may be set to keep nothing.
    return null;
  }
}

/** @type {(name: string, value: string) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`magicboard ${name}`, value);
  } catch {
    // The value then lasts until the page is closed.
  }
}
