// The browser's storage, which a private window or a file on disk may refuse.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @param {string} key @param {Place} place */
export function readStored(key, place = "localStorage") {
  try {
    return window[place].getItem(`affray:${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value @param {Place} place */
export function writeStored(key, value, place = "localStorage") {
  try {
    window[place].setItem(`affray:${key}`, value);
  } catch {
    // Then it lasts only as long as the page.
  }
}
