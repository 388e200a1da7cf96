// Where the line's parts are on the screen, and copies that lie where their originals did.

/** @param {Element} element Where it is, in the pixels of its styles. A page that is scaled to its screen sets `--screen-scale`. */
export function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const scale = Number(getComputedStyle(element).getPropertyValue("--screen-scale")) || 1;
  return new DOMRect(x / scale, y / scale, width / scale, height / scale);
}

/** @param {Element} line */
export const columnsOf = (line) => [...line.querySelectorAll(":scope > .column")].map(boxOf);

/** @param {Element} line */
export function portraitIn(line) {
  const art = line.querySelector(".comrade .art");
  return art ? boxOf(art) : undefined;
}

/**
 * A copy of an element that takes no input, and `place`, which lays it where the original was.
 * @param {Element} original
 */
export function copyOf(original) {
  const box = boxOf(original);
  const copy = /** @type {HTMLElement} */ (original.cloneNode(true));
  copy.querySelector(".show")?.remove();
  copy.classList.add("copy");
  /** @param {HTMLElement} layer */
  const place = (layer) => {
    const { left, top } = boxOf(layer);
    const pixels = Object.entries({ left: box.left - left, top: box.top - top, width: box.width, height: box.height });
    for (const [side, size] of pixels) copy.style.setProperty(side, `${size}px`);
    return layer.appendChild(copy);
  };
  return { place };
}
