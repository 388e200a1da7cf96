// Shows a page that Python has written, and sends its controls through the transport.
//
// The page's state is its query. These attributes say what a control does:
//   data-query   changes these parts of the query. So does a field's `name`, and a form with no data-post.
//   data-post    posts data-body, or a form's fields, to this route. If that goes well, data-then is the page
//                to go to. Or else data-query is applied, and data-told is said. `{id}` stands for the answer's.
//   data-upload  posts each file that the person chooses to this route.
//   data-ask     gets this route beside a download, and says what it tells.
//   data-copy    copies this address, and data-print prints the page.
//   data-drag    can be dragged to a data-position. See drag.js.
//   data-prepare asks for the page with these changes when it is tapped or tabbed to, so that the next answer is quick.
//   data-reveal  is scrolled into view when it appears.

/** @import { Host, Page } from "../host.js" */
/** @import { Answer, Transport } from "../transport.js" */

import { h, icon, iconButton } from "../dom.js";
import { noticeOf } from "../transport.js";
import { tr } from "../words.js";
import { dragToPosition, preventFling } from "./drag.js";
import { nodesOf, pageAt } from "./markup.js";

/** @typedef {Record<string, string>} Query */
/**
 * @typedef {object} Frame What the page is shown in.
 * @property {Host} host
 * @property {Transport} transport
 * @property {() => void} draw Calls `nodes`, and puts them on the screen.
 * @property {(page: Page, query: Query) => void} go
 * @property {(query: Query, title: string) => void} [keep] The page has a new query, which a reload should find.
 * @property {Query} [extra] Goes with every request.
 */

/** The parts of a query that are not a page's to drop. */
const LASTING = ["table", "lang"];
const DEVICE = ["zone", "locale", "dialog"];
/** Safari forgets one that is not in the page while its dialog is open. It names no types, as iOS greys out unknown ones. */
const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });

/** @type {(text?: string) => Query} */
const parsed = (text) => Object.fromEntries(new URLSearchParams(text));
/** @type {(query: Query, wanted: (name: string) => boolean) => Query} */
const only = (query, wanted) => Object.fromEntries(Object.entries(query).filter(([name, value]) => value !== "" && wanted(name)));

/** After a redraw: fields show what the page says, and what is new or current is in view. */
function settle(/** @type {Element | null} */ root) {
  for (const box of root?.querySelectorAll("input") ?? []) {
    const typing = box === document.activeElement || box.form?.matches(":focus-within");
    if (!typing && box.value !== box.defaultValue) box.value = box.defaultValue;
  }
  for (const list of root?.querySelectorAll("select") ?? []) {
    if (!list.form) for (const option of list.options) option.selected = option.defaultSelected;
  }
  for (const element of root?.querySelectorAll("[autofocus], [data-reveal]") ?? []) {
    if (!(element instanceof HTMLElement) || element.dataset.revealed) continue;
    element.dataset.revealed = "yes";
    element.focus({ preventScroll: true });
    (element.closest("form") ?? element).scrollIntoView({ block: "nearest" });
  }
  const [list, step] = [root?.querySelector(".fl-story"), root?.querySelector(".fl-story [aria-current]")];
  if (!list || !(step instanceof HTMLElement)) return;
  const top = step.offsetTop - list.scrollTop;
  if (top < 40 || top + step.offsetHeight > list.clientHeight) list.scrollTop = step.offsetTop - list.clientHeight / 3;
}

export class PageView {
  /** @type {unknown[]} */
  #content = [];
  /** @type {string | null} Why the page could not be had. */
  #problem = null;
  /** @type {{told: string[], bad?: boolean, lasting?: boolean} | null} */
  #outcome = null;
  /** @type {{changes: Query, moving: string | null}[]} Each is applied to the query that the one before it leaves. */
  #waiting = [];
  #loading = Promise.resolve();
  #busy = false;
  #posting = false;
  #closed = false;
  #timer = 0;
  #frame;

  /** @param {Frame} frame @param {string} page @param {Query} query */
  constructor(frame, page, query) {
    this.#frame = frame;
    this.page = page;
    this.query = query;
  }

  get failed() {
    return this.#problem !== null;
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#timer);
  }

  /**
   * Ask for the page with these changes. Resolves when it is drawn.
   * @param {Query} changes
   * @param {string | null} moving The type of field that is still being moved, of which only the latest value counts.
   */
  load(changes = {}, moving = null) {
    if (moving && this.#waiting.at(-1)?.moving === moving) this.#waiting.pop();
    this.#waiting.push({ changes, moving });
    if (!this.#busy) this.#loading = this.#work();
    return this.#loading;
  }

  /** @param {Query} query */
  #ask(query) {
    const { table = "", ...rest } = only(query, (name) => name !== "lang");
    const device = { zone: String(-new Date().getTimezoneOffset()), locale: navigator.language, ...this.#frame.extra };
    return this.#frame.transport.ask(table, `pages/${this.page}?${new URLSearchParams({ ...rest, ...device })}`, undefined, true);
  }

  async #work() {
    this.#busy = true;
    clearTimeout(this.#timer);
    for (let next; !this.#closed && (next = this.#waiting.shift());) {
      const wanted = only({ ...this.query, ...next.changes }, () => true);
      const answer = await this.#ask(wanted);
      if (this.#closed) return;
      this.#problem = answer?.code === 200 ? null : noticeOf(answer);
      if (answer?.code !== 200) continue;
      const own = answer.query && {
        ...only(wanted, (name) => LASTING.includes(name)),
        ...only(answer.query, (name) => !DEVICE.includes(name) && name !== "lang"),
      };
      this.query = own ?? wanted;
      this.#content = nodesOf(answer.html, this.#frame.host);
      this.seconds = answer.refresh_seconds;
      // Safari allows fewer changes of the address than a slider would make.
      if (next.moving !== "range") this.#frame.keep?.(this.query, answer.title);
      if (this.#waiting.length) this.#draw();
    }
    this.#busy = false;
    if (this.seconds) this.#timer = setTimeout(() => this.load(), this.seconds * 1000);
    this.#draw();
  }

  #draw() {
    if (this.#closed) return;
    this.#frame.draw();
    settle(document.querySelector(".page"));
  }

  /** @type {(told: string[] | undefined, bad?: boolean, lasting?: boolean) => void} */
  #say(told, bad = false, lasting = false) {
    this.#outcome = told?.length ? { told, bad, lasting } : null;
    this.#draw();
  }

  /** @param {Answer | null} answer */
  #tell(answer) {
    const good = answer?.code === 200;
    return { told: /** @type {string[]} */ (good ? (answer.told ?? []) : [noticeOf(answer)]), bad: !good || answer.whole === false };
  }

  /** @type {(control: HTMLElement, body: object) => Promise<void>} A tap that comes meanwhile posts nothing. */
  async #post({ dataset }, body) {
    if (this.#posting) return;
    this.#posting = true;
    const answer = await this.#frame.transport.ask("", dataset.post ?? "", body, true);
    const good = answer?.code === 200;
    if (good && dataset.then && !this.#closed) {
      const { page, query } = pageAt(dataset.then.replace("{id}", answer.id));
      return this.#frame.go(page, query);
    }
    const { told, bad } = this.#tell(answer);
    if (good) await this.load(parsed(dataset.query?.replace("{id}", answer.id)));
    this.#posting = false;
    this.#say(good && dataset.told ? [dataset.told] : told, bad);
  }

  /** @type {(route: string, files: File[]) => Promise<void>} */
  async #upload(route, files) {
    const all = { told: /** @type {string[]} */ ([]), bad: false };
    for (const file of files) {
      this.#say([tr("Reading {name}…", { name: file.name })], false, true);
      const { told, bad } = this.#tell(await this.#frame.transport.ask("", `${route}?${new URLSearchParams({ name: file.name })}`, file));
      all.told.push(...told.map((text, index) => (files.length > 1 && !index ? `${file.name}: ${text}` : text)));
      all.bad ||= bad;
    }
    await this.load();
    this.#say(all.told, all.bad);
  }

  /** @type {(changes: Query, moving?: string | null) => void} */
  #change(changes, moving) {
    if (!this.#outcome?.lasting) this.#outcome = null;
    this.load(changes, moving);
  }

  /** @param {MouseEvent & {target: Element}} event */
  async #click(event) {
    const control = event.target.closest("a, button:not([type=submit])");
    if (!(control instanceof HTMLElement)) return;
    const { page, query, post, body, upload, ask, copy, print } = control.dataset;
    if (page && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      this.#frame.go(pageAt(page).page, pageAt(page).query);
    } else if (post) this.#post(control, JSON.parse(body ?? "{}"));
    else if (query) this.#change(parsed(query));
    else if (print !== undefined) window.print();
    else if (upload && !this.#outcome?.lasting) {
      chooser.value = ""; // Or the same file could not be chosen twice.
      chooser.onchange = () => this.#upload(upload, [...(chooser.files ?? [])]);
      document.body.appendChild(chooser).click();
    } else if (ask) {
      const { told, bad } = this.#tell(await this.#frame.transport.ask("", ask, undefined, true));
      this.#say(told, bad);
    } else if (copy) {
      const address = copy.startsWith("/") ? this.#frame.host.address(pageAt(copy).page, pageAt(copy).query) : copy;
      await navigator.clipboard.writeText(new URL(address, location.href).href).then(
        () => this.#say([tr("The link is copied.")]),
        () => this.#say([tr("The browser refused to copy.")], true),
      );
    }
  }

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  #submit(event) {
    event.preventDefault();
    const form = event.target;
    const fields = /** @type {Query} */ (Object.fromEntries(new FormData(form)));
    if (form.dataset.post) this.#post(form, fields);
    else this.#change(fields);
  }

  /** @param {Event & {target: HTMLInputElement}} event A search box and a slider count as they move, other fields when they are left. */
  #enter({ type, target }) {
    const live = ["search", "range"].includes(target.type);
    if (target.form || (type === "input" ? !live : target.type === "search")) return;
    this.#change({ [target.name]: target.value }, type === "input" ? target.type : null);
  }

  /** @param {Event & {target: HTMLElement}} event */
  #prepare({ target: { dataset } }) {
    if (dataset.prepare && !this.#busy) this.#ask({ ...this.query, ...parsed(dataset.prepare) });
  }

  /** @param {unknown} [notice] Goes above the page. */
  nodes(notice) {
    const handlers = {
      onclick: this.#click.bind(this),
      onsubmit: this.#submit.bind(this),
      oninput: this.#enter.bind(this),
      onchange: this.#enter.bind(this),
      onkeydown: (/** @type {KeyboardEvent & {target: HTMLInputElement}} */ { key, target }) =>
        key === "Enter" && target.matches("input") && !target.form && target.blur(),
      onpointerup: this.#prepare.bind(this),
      onkeyup: this.#prepare.bind(this),
      ontouchmove: preventFling,
      onpointerdown: (/** @type {PointerEvent} */ event) => dragToPosition(event, (drag) => this.#change({ drag })),
    };
    const again = h("button", { onclick: () => this.load() }, tr("Try again"));
    const problem = this.#problem && h(".bar.failure", { role: "alert" }, h("p", {}, this.#problem), again);
    const waiting = !this.#content.length && !problem && h("p.aside.slow", {}, tr("One moment…"));
    const said = this.#outcome;
    const outcome =
      said &&
      h(
        ".outcome",
        { role: said.bad ? "alert" : "status", on: { bad: said.bad } },
        h(
          "div",
          { tabindex: 0 },
          said.told.map((text) => h("p", {}, text)),
        ),
        said.lasting ? icon("timer-sand") : iconButton("close", tr("Close"), () => this.#say([])),
      );
    const props = { key: this.page, "data-name": this.page, "aria-busy": String(this.#busy), ...handlers };
    return h(".page", props, problem, notice, waiting, this.#content, outcome);
  }
}
