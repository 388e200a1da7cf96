// Puts the board on the page, draws it, and takes it down again.

import { actions } from "./actions.js";
import { assaultSheet } from "./assault_sheet.js";
import { Board } from "./board.js";
import { cardSheet } from "./box/card_sheet.js";
import { characterSheet } from "./box/character_sheet.js";
import { comradeSheet } from "./comrade_sheet.js";
import { h, keepIcons, patch } from "./dom.js";
import { carried } from "./drag.js";
import { countSharedTaps } from "./fingers.js";
import { dialogFrame, stylesheet } from "./frame.js";
import { alerts, banner, header } from "./header.js";
import { holdTaps } from "./hold.js";
import { fieldOfPlay } from "./line_controls.js";
import { lookup, lookupButtons } from "./lookup/main.js";
import { menu } from "./menu.js";
import { announcement, panel } from "./panel.js";
import { picker } from "./picker.js";
import { keepAwake } from "./screen.js";
import { Show, showStyles } from "./show/show.js";
import { reader } from "./story.js";
import { guardTaps } from "./taps.js";
import { saving } from "./unsaved.js";
import { loadWords, tr } from "./words.js";

const SHEETS = ["board", "line", "panel", "sideways", "dialog", "explain", "lookup/lookup", "box/character"];
const DIALOGS = { menu, picker, reader, lookup, saving, details: comradeSheet, assault: assaultSheet, card: cardSheet, character: characterSheet };

function dialog(board) {
  if (!board.ui.dialog) return null;
  const { name } = board.ui.dialog;
  return dialogFrame({ ...DIALOGS[name](board, board.ui.dialog), kind: name, notice: board.ui.notice }, () => board.rest());
}

function screen(board) {
  if (!board.view) {
    const { barred, online } = board.link;
    const text = barred ?? (online ? "" : tr("The server is out of reach."));
    const home = barred && h("a.button", { href: board.settings.host.address("home") }, tr("Home"));
    return [h(".waiting-room", {}, h("p", { role: "alert" }, text), home)];
  }
  return [
    header(board),
    alerts(board),
    board.coach?.strip(board.link.view),
    banner(board),
    ...fieldOfPlay(board),
    h(".desk", { on: { editing: Boolean(board.ui.editing) } }, panel(board), board.referee ? actions(board) : lookupButtons(board)),
    h(".unseen", { role: "status", "aria-atomic": "true" }, announcement(board)),
    carried(board),
    dialog(board),
  ];
}

/** A dealt table has a screen of its own, which no other table has to load. */
async function loadDealt(board, holder, signal) {
  const { DealtScreen } = await import("./hand/main.js");
  const dealt = new DealtScreen(board, holder, signal);
  await dealt.ready;
  return dealt;
}

/** So has a lesson's coach. The table can be played without it. */
async function loadCoach(board, holder) {
  const [{ Coach }] = await Promise.all([import("./learn/coach.js"), stylesheet(holder, "learn/coach")]);
  board.coach = new Coach(board);
  board.set({});
}

function drawer(root, signal) {
  const beforeRedraw = guardTaps(root, signal);
  let dealt = null;
  let loading = null;
  let coaching = null;
  let shown = null;
  let edited;
  let opener = null;
  const draw = (board) => {
    const { link } = board;
    if (signal.aborted || (!board.view && shown && !link.barred && link.online)) return; // The next table is on its way.
    if (link.view?.coach && board.referee) coaching ??= loadCoach(board, root.parentElement).catch(() => {});
    if (board.view?.deal && !dealt) {
      loading ??= loadDealt(board, root.parentElement, signal).then(
        (loaded) => (dealt = loaded) && board.set({}),
        () => patch(root, [h(".waiting-room", {}, h("button", { onclick: board.settings.host.reload }, tr("Try again")))]),
      );
      return;
    }
    const { view, nodes } = board.view?.deal ? dealt.draw() : { view: board.view, nodes: screen(board) };
    board.show.draw(view, () => paint(board, view, nodes), board);
  };
  const paint = (board, view, nodes) => {
    const focused = document.activeElement;
    beforeRedraw();
    const wasOpen = root.querySelector("dialog");
    root.classList.toggle("what-if", Boolean(view?.fork_of));
    root.classList.toggle("watching", !board.referee);
    root.classList.toggle("quick", view?.options.turns === false);
    root.classList.toggle("flat", board.ui.flat);
    root.dataset.revision = view?.revision ?? "";
    root.dataset.waiting = board.link.waiting.length;
    patch(root, nodes);
    if (view !== shown) board.dropped = null;

    const open = root.querySelector("dialog");
    if (open && !open.open) {
      if (!wasOpen) opener = focused;
      open.showModal();
    } else if (wasOpen && !open) {
      opener?.focus({ preventScroll: true });
    } else if (focused !== document.activeElement && root.contains(focused)) {
      focused.focus({ preventScroll: true }); // Moving an element in the page drops its focus.
    }
    board.coach?.point(root);
    const editing = board.ui.editing?.target.position;
    if (editing !== edited) root.querySelector(".slot.selected")?.scrollIntoView({ block: "nearest" });
    [shown, edited] = [view, editing];
  };
  return draw;
}

function onKey(board, event) {
  if (event.key === "Escape" && !board.ui.dialog) {
    board.entry.choose(null);
    board.rest();
  }
  if (!(event.ctrlKey || event.metaKey) || !board.referee || event.target.matches("input")) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  board.finish(key === "y" || event.shiftKey ? "redo" : "undo");
}

/** `settings` has `table`, `language`, `languages`, and a `host`. Returns the function that removes the board. */
export async function mount(parent, settings, transport) {
  const holder = parent.appendChild(document.createElement("div"));
  const words = loadWords(transport).catch(() => {});
  await Promise.all([words, keepIcons(), showStyles(holder), ...SHEETS.map((name) => stylesheet(holder, name))]);
  if (!holder.isConnected) return () => {}; // Its host has gone on to another screen.
  const root = holder.appendChild(document.createElement("main"));
  root.className = "board";
  root.lang = settings.language;

  const leaving = new AbortController();
  const { signal } = leaving;
  countSharedTaps(root, signal);
  const board = new Board(settings, transport, drawer(root, signal), signal);
  board.show = new Show(root, signal);
  holdTaps(root, board, signal);
  addEventListener("keydown", (event) => onKey(board, event), { signal });
  board.ui.dialog = settings.host.linked();
  addEventListener("online", () => board.link.wake(), { signal });
  document.addEventListener("visibilitychange", () => board.link.wake(), { signal });
  keepAwake(holder, signal);
  return () => {
    leaving.abort();
    holder.remove();
  };
}
