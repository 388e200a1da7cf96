// Values that this browser remembers. With storage off or full, a value lasts until the page closes.

/** @type {Map<string, string>} The texts that the storage refused, by key. */
const unstored = new Map();

/** A name that starts with "frontline" is a whole key. Any other is stored under the board's prefix. */
const keyOf = (/** @type {string} */ name) => (name.startsWith("frontline") ? name : `frontline_dealt:1:${name}`);

/** @type {(text: string) => unknown} A stored text is JSON, or else a plain string. */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @type {(name: string) => any} Returns null if nothing is remembered under this name. */
export function recall(name) {
  const key = keyOf(name);
  try {
    return parse(unstored.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} A string is stored without quotes unless it would be read back as JSON. */
export function remember(name, value) {
  const key = keyOf(name);
  const text = typeof value === "string" && parse(value) === value ? value : JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}
