// What this device remembers. With storage off or full, it is forgotten at the next load.

/** @type {(name: string) => any} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`frontline_dealt:1:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`frontline_dealt:1:${name}`, JSON.stringify(value));
  } catch {
    // Nothing of the game is lost.
  }
}
