// A page's HTML as the nodes that `patch` takes, so that the focus and what is typed outlast a redraw.

/** @import { Host, Page } from "../host.js" */

import { h } from "../dom.js";

/** The folder that holds `icons/`, and the laptop's `api/` or the pocket edition's `cards/`. */
const ROOT = new URL("../../", import.meta.url).href;

/**
 * The page and the query of an address as Python writes it, which is the laptop's.
 * @param {string} address
 */
export function pageAt(address) {
  const [path, query] = address.slice(1).split("?");
  return { page: /** @type {Page} */ (path || "home"), query: Object.fromEntries(new URLSearchParams(query)) };
}

/** @type {(element: Element, host: Host) => unknown} */
function nodeOf(element, host) {
  /** @type {Record<string, string>} */
  const props = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  if (props.href && !("download" in props)) {
    const { page, query } = pageAt(props.href);
    Object.assign(props, { "data-page": props.href, href: host.address(page, query) });
  }
  if (props.src) props.src = new URL(props.src, ROOT).href;
  if (props.style) props.style = props.style.replace(/url\((icons\/[\w-]+\.svg)\)/, (_, path) => `url("${ROOT}${path}")`);
  const key = [element.localName, props["data-key"] ?? props.name ?? element.classList[0]].join(" ");
  return h(element.localName, { ...props, key }, childrenOf(element, host));
}

/** @type {(parent: Node, host: Host) => unknown[]} */
const childrenOf = (parent, host) =>
  [...parent.childNodes].map((child) => (child instanceof Element ? nodeOf(child, host) : child.textContent));

/** @type {(html: string, host: Host) => unknown[]} */
export const nodesOf = (html, host) => childrenOf(Object.assign(document.createElement("template"), { innerHTML: html }).content, host);
