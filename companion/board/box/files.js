// Asking the person for a file, and making a character's photo out of one.

import { tr } from "../words.js";

const PHOTO_PIXELS = 384;
const PHOTO_QUALITY = 0.8;
const MOST_MEGABYTES = 50;

/** @type {HTMLInputElement | undefined} It stays in the page, or Safari may drop its answer. */
let chooser;

/**
 * Open the file chooser or, with `capture`, the camera. Nothing happens if the person cancels.
 * @param {{accept?: string, capture?: "environment"}} attributes
 * @param {(file: File) => unknown} use
 */
export function chooseFile(attributes, use) {
  chooser?.remove();
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  chooser = document.body.appendChild(input);
  input.click();
}

/**
 * The square in the middle of a picture, as the data URL of a small JPEG with no metadata.
 * @param {File} file
 * @returns {Promise<{photo: string} | {notice: string}>}
 */
export async function photoOf(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) return { notice: tr("A picture can be {most} MB at most.", { most: MOST_MEGABYTES }) };
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  const canvas = Object.assign(document.createElement("canvas"), { width: PHOTO_PIXELS, height: PHOTO_PIXELS });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  try {
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const side = Math.min(width, height);
    context.fillStyle = "#fff"; // A JPEG would turn transparent parts black.
    context.fillRect(0, 0, PHOTO_PIXELS, PHOTO_PIXELS);
    context.imageSmoothingQuality = "high";
    context.drawImage(image, (width - side) / 2, (height - side) / 2, side, side, 0, 0, PHOTO_PIXELS, PHOTO_PIXELS);
    return { photo: canvas.toDataURL("image/jpeg", PHOTO_QUALITY) };
  } catch {
    return { notice: tr("This browser cannot read that picture. Use JPEG or PNG.") };
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
