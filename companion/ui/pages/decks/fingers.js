// What Streamlit's controls lack for an editor that saves as you go: every field sends what was
// typed after a pause, neither a tap elsewhere nor a reload within that pause loses anything, and
// a double click counts once.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */
/** @typedef {{address: string, section?: string | null, label: string | null, value: string}} Unsent */

const PAUSE = 300;
const UNDER_WAY = 5000;
const DOUBLE = { time: 500, distance: 30 };
const STORED = "frontline-unsent";
const FIELDS = ".st-key-decks :is(textarea, input[type=text], input[type=number]):not([role=combobox])";
const OPEN_PICKER = "[data-testid=stColorPickerPopover], [data-testid=stColorPicker] [aria-expanded=true]";
const SECTIONS = '.st-key-decks [class*="_section"] [role=radio]';

/**
 * As the person would with Enter, or with Ctrl+Enter in a field of several lines.
 * @param {Field} field
 */
function send(field) {
  const ctrlKey = field instanceof HTMLTextAreaElement;
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, ctrlKey, bubbles: true }));
}

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
const openSection = () => all(`${SECTIONS}[aria-checked=true]`)[0]?.textContent;

/**
 * Go back to the field, and type its text again unless that arrived. Returns whether it is there.
 * @param {Unsent} unsent
 */
function retype({ section, label, value }) {
  if (openSection() !== section) {
    all(SECTIONS)
      .find((each) => each.textContent === section)
      ?.click();
    return false;
  }
  const field = /** @type {Field | undefined} */ (all(FIELDS).find((each) => each.getAttribute("aria-label") === label));
  if (!field) return false;
  field.focus();
  if (field.value !== value) {
    // React ignores a value that is set through the element itself.
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value")?.set?.call(field, value);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return true;
}

/** @param {AbortSignal} signal */
function recover(signal) {
  /** @type {Unsent | null} */
  const unsent = JSON.parse(sessionStorage.getItem(STORED) ?? "null");
  if (!unsent) return;
  // It stays stored until then, because a rerun may start this script anew first.
  const finish = () => {
    clearInterval(timer);
    sessionStorage.removeItem(STORED);
  };
  signal.addEventListener("abort", () => clearInterval(timer));
  const timer = setInterval(() => {
    const ready = document.querySelector("[data-test-script-state=notRunning]");
    if (unsent.address !== location.href || (ready && retype(unsent))) finish();
  }, 100);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, finish, { once: true, signal });
}

export default function () {
  const watching = new AbortController();
  const options = { capture: true, signal: watching.signal };
  /** @type {{field: Field, time: number} | null} */
  let latest = null;
  /** @type {MouseEvent | null} */
  let first = null;

  /** @param {Event} event */
  function typed({ target }) {
    if (!(target instanceof Element && target.matches(FIELDS) && openSection())) return;
    const field = /** @type {Field} */ (target);
    const mine = (latest = { field, time: Date.now() });
    // Fields of one line of text send by themselves.
    if (field.type === "textarea" || (field.type === "number" && field.value && field.validity.valid)) {
      setTimeout(() => latest === mine && document.activeElement === field && send(field), PAUSE);
    }
  }

  /**
   * Send what is typed or picked before a tap elsewhere takes effect. Streamlit would send it
   * afterwards, when the tap may have removed its field.
   * @param {Event} event
   */
  function sendFirst({ target, isTrusted }) {
    if (!isTrusted || !(target instanceof Element)) return;
    const field = latest?.field;
    if (field && field === document.activeElement && field !== target) send(field);
    // A colour picker sends its colour only when a click outside closes it.
    if (document.querySelector(OPEN_PICKER) && !target.closest(OPEN_PICKER)) document.body.click();
  }

  function leaving() {
    if (!latest?.field.isConnected || Date.now() - latest.time > UNDER_WAY) return;
    const { field } = latest;
    const unsent = { address: location.href, section: openSection(), label: field.getAttribute("aria-label"), value: field.value };
    sessionStorage.setItem(STORED, JSON.stringify(unsent));
  }

  /** @param {MouseEvent} event */
  function clicked(event) {
    const near = first && Math.hypot(event.screenX - first.screenX, event.screenY - first.screenY) < DOUBLE.distance;
    if (first && near && event.timeStamp - first.timeStamp < DOUBLE.time) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail > 0 && event.target instanceof Element) {
      first = event.target.closest('[class*="st-key-once"] button') ? event : null;
    }
  }

  addEventListener("input", typed, options);
  addEventListener("pointerdown", sendFirst, options);
  addEventListener("click", sendFirst, options); // A screen reader clicks without a pointer.
  addEventListener("click", clicked, options);
  addEventListener("pagehide", leaving, options);
  recover(watching.signal);
  return () => watching.abort();
}
