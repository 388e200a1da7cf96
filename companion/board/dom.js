// Describe elements with `h`, and let `patch` change only what differs. Elements survive a redraw,
// so a finger, the focus and a running animation stay where they are. Text is only ever text.
// The one exception is the `html` attribute, for what companion/service/html has escaped.

/** `h("button.big", {onclick}, "Go")`. A `key` keeps an element's identity among its siblings. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, on = {}, ...attributes } = props ?? {};
  classes.push(...Object.keys(on).filter((name) => on[name]));
  if (tag === "button") attributes.type ??= "button"; // In a form it would submit.
  if (classes.length) attributes.class = classes.join(" ");
  return { tag: tag || "div", key: key ?? selector, attributes, children: children.flat(3) };
}

const ICONS = new URL("../icons/", import.meta.url).href.replace(/[()']/g, escape); // Fit for a bare `url()`.
/** @type {Record<string, string>} */
let keptIcons = {};

/** Fetch the controls' icons now, since one that is first needed during an outage would stay blank. */
export async function keepIcons() {
  keptIcons = await fetch(`${ICONS}controls.json`).then((answer) => answer.json()).catch(() => keptIcons);
}

export function icon(name) {
  const kept = Object.hasOwn(keptIcons, name) && `data:image/svg+xml,${encodeURIComponent(keptIcons[name])}`;
  const style = `--icon: url("${kept || `${ICONS}${encodeURIComponent(name)}.svg`}")`;
  return h(name.startsWith("portrait-") ? "span.icon.portrait" : "span.icon", { style, "aria-hidden": "true" });
}

/** A button that shows only an icon. */
export function iconButton(name, label, onclick, props = {}) {
  return h("button.square", { "aria-label": label, title: label, onclick, ...props }, icon(name));
}

/** One button of a group in which some are switched on. */
export function toggle(pressed, onclick, content, props = {}) {
  return h("button", { "aria-pressed": String(pressed), onclick, ...props }, content);
}

/** A toggle that shows a ticked or an empty box before its label. */
export function tickBox(ticked, onclick, label, props = {}) {
  return toggle(ticked, onclick, [icon(ticked ? "checkbox-marked" : "checkbox-blank-outline"), label], props);
}

const drawn = new WeakMap();

function update(element, node) {
  const old = drawn.get(element)?.attributes ?? {};
  for (const name of Object.keys({ ...old, ...node.attributes })) {
    const value = node.attributes[name];
    if (value === old[name]) continue;
    if (name.startsWith("on")) element[name] = value ? (event) => void value(event) : null; // A handler's `false` would cancel the event.
    else if (name === "html") element.innerHTML = value.replace(/("(?:-webkit-mask|background)-image:url\()icons\//g, (_, start) => start + ICONS);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  drawn.set(element, node);
  if (!("html" in node.attributes)) patch(element, node.children);
}

export function patch(parent, nodes) {
  const keyOf = (child) => (child.nodeType === Node.TEXT_NODE ? "#text" : drawn.get(child)?.key);
  const spare = [...parent.childNodes];
  const wanted = nodes
    .filter((node) => node !== false && node != null && node !== "")
    .map((node) => {
      const isText = typeof node !== "object";
      const index = spare.findIndex((child) => keyOf(child) === (isText ? "#text" : node.key));
      let [child] = index < 0 ? [] : spare.splice(index, 1);
      if (isText) {
        child ??= document.createTextNode("");
        if (child.data !== String(node)) child.data = node;
      } else {
        child ??= document.createElement(node.tag);
        update(child, node);
      }
      return child;
    });
  for (const child of spare) child.remove();
  wanted.forEach((child, index) => {
    if (parent.childNodes[index] === child) return;
    // Where a browser has `moveBefore`, a moved element keeps its focus and needs no fresh styling.
    const place = (child.isConnected && parent.moveBefore) || parent.insertBefore;
    place.call(parent, child, parent.childNodes[index] ?? null);
  });
}
