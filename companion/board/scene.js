// A card's scene. The service gives its address, which starts from the site's root or holds the drawing.

import { h } from "./dom.js";

const ROOT = new URL("../", import.meta.url);

/** @type {(address: string) => unknown} */
export const scene = (address) => h("img.scene", { src: new URL(address, ROOT).href, alt: "", draggable: "false" });
