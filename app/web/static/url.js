// The page's state is in the URL's hash, so that a link can name a fight and a moment in it.

export function hashParams() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {Record<string, string | number | null | undefined>} parts */
export function linkTo(parts) {
  const given = Object.entries(parts).filter(([, value]) => value !== null && value !== undefined);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

/** Changes the hash, with no new entry in the history. @param {Json} parts */
export function updateHash(parts) {
  history.replaceState(null, "", linkTo({ ...Object.fromEntries(hashParams()), ...parts }));
}
