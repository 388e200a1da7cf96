// Above the line: the round and its phase, whether all is saved, undo, and the Assault.

import { openAssault } from "./assault_sheet.js";
import { assaultTray } from "./box/tray.js";
import { h, icon, iconButton } from "./dom.js";
import { lookUp } from "./lookup/main.js";
import { playerQuestions } from "./player_questions.js";
import { trialBar } from "./trial_bar.js";
import { afterSaving, setAside } from "./unsaved.js";
import { tr } from "./words.js";

function phases({ phase: reached, revealing, alive, to_reveal }) {
  const phase = revealing ? "reveal" : reached;
  if (phase === "over") return h("ol.phases", {}, h("li.now", {}, tr("Game over")));
  const counted = tr("Reveal {n} of {all}", { n: Math.max(alive - to_reveal.length + (revealing ? 0 : 1), 1), all: alive });
  const names = {
    assault: tr("Assault"),
    reveal: phase === "reveal" ? counted : tr("Reveal"),
    impact: tr("Impact"),
  };
  const now = Object.keys(names).indexOf(phase);
  const items = Object.values(names).map((name, index) => {
    const props = { on: { now: index === now }, "aria-current": index === now && "step" };
    return h("li", props, name, index < now && icon("check"));
  });
  return h("ol.phases", { "aria-label": tr("Phase") }, items);
}

function saveState({ link, referee }) {
  const n = link.waiting.length;
  const state = (kind, name, text) => h(`.saved.${kind}`, { key: "saved" }, icon(name), h("span", {}, text));
  if (link.failure) return state("bad", "alert", tr("not saved"));
  if (link.barred) return state("bad", "alert", n ? tr("not saved") : tr("cut off"));
  if (n && !link.online) return state("bad", "cloud-off-outline", tr("{n} waiting", { n }));
  if (!link.online) return state("bad", "cloud-off-outline", tr("offline"));
  if (n) return state("busy", "timer-sand", tr("{n} waiting", { n }));
  return referee ? state("good", "check", tr("saved")) : state("good", "eye", tr("watching"));
}

function stepper(board, type, label, what) {
  // A saved step that is being undone or redone can come back, though the server has yet to name it.
  const waiting = board.doubts.table && board.link.waiting.some((tap) => (tap.type === "undo") === (type === "redo"));
  const props = {
    "aria-label": label,
    "aria-describedby": `${type}-what`,
    "data-repeats": true,
    disabled: what === null && !waiting,
    onclick: () => board.finish(type),
  };
  const words = h("span.two-lines", {}, h("b", {}, label), h("small", { id: `${type}-what` }, what));
  return h(`button.${type}`, props, icon(type), words);
}

export function header(board) {
  const { view } = board;
  const whatIf = { "aria-label": tr("What if?"), onclick: () => board.go("fork") };
  return h(
    "header.top",
    {},
    h("h1", {}, tr("Round {n}", { n: view.round })),
    view.options.turns || view.winners.length ? phases(view) : h("p.phases.first", {}, icon("star"), h("span", {}, tr("{name} reveals first", { name: board.name(view.initiative) }))),
    view.name && h("p.table-name", {}, h("span", { title: view.name }, view.name)),
    saveState(board),
    board.referee && [
      h(".history", {}, stepper(board, "undo", tr("Undo"), view.undo), stepper(board, "redo", tr("Redo"), view.redo)),
      !view.fork_of && h("button.fork", whatIf, icon("source-branch"), h("span.label", {}, tr("What if?"))),
    ],
    iconButton("menu", tr("Menu"), () => board.rest({ dialog: { name: "menu" } })),
  );
}

/** Lasting warnings, and the bar that marks a "what if". */
export function alerts(board) {
  const { link, view } = board;
  const problem = link.failure ?? link.barred;
  const download = { href: link.exportAddress, download: true };
  return h(
    ".alerts",
    {},
    problem &&
      h(
        ".bar.failure",
        { role: "alert" },
        icon("alert"),
        h("p", {}, link.failure && !problem.startsWith(tr("Not saved.").slice(0, -1)) && h("b", {}, tr("Not saved."), " "), problem),
        link.revoked && board.referee
          ? h("a.button", { href: board.settings.host.address("join", { table: view.id }) }, tr("Type the code"))
          : board.referee && h("a.button", download, tr("Export what is saved")),
      ),
    setAside(board),
    link.notes.backup_warning &&
      h(
        ".bar.caution",
        { role: "alert" },
        icon("alert"),
        h("p", {}, h("b", {}, tr("Backups are failing.")), " ", link.notes.backup_warning),
        !problem && h("a.button", afterSaving(board, download), tr("Export")),
      ),
    playerQuestions(board),
    view.fork_of && trialBar(board),
  );
}

function strip(kind, name, title, text, verdict, ...control) {
  const words = h(".banner-words", {}, h("h2", {}, title), h("p", {}, text));
  return h(`section.banner.${kind}`, { key: "banner" }, icon(name), words, h("p.verdict", {}, verdict), control);
}

export function banner(board) {
  const { view, preview } = board;
  if (view.winners.length) {
    const names = view.winners.map((seat) => board.name(seat)).join(", ");
    if (view.winners.length > 1) return strip("won", "skull", tr("A draw"), names);
    const title = tr("{name} wins", { name: names });
    return strip("won", "medal", title, tr("Report for the next war on Monday."));
  }
  if (!view.banner && (view.phase === "assault" || !view.options.turns) && board.referee && !view.knows_cards) return assaultTray(board);
  const edit = board.referee && view.phase !== "assault" && iconButton("pencil", tr("This round's Assault"), () => openAssault(board));
  if (!view.banner) {
    const name = board.name(view.initiative);
    const text = view.phase === "assault" ? tr("{name} has the Initiative and draws the Assault.", { name }) : tr("No target is on the table.");
    return strip("quiet", "binoculars", tr("All quiet"), text, null, edit);
  }
  const verdict = (preview ?? view).outlook.verdict?.replace(/ (?=\d)/g, "\u00a0"); // No figure starts a line.
  const forecast = preview ? tr("Dropped here, {verdict}", { verdict }) : tr("As things stand, {verdict}", { verdict });
  const read = h("button.cover", { "aria-label": tr("Read the Assault"), onclick: () => lookUp(board, { tab: "cards", about: "assault" }) });
  return strip("danger", view.banner.icon, view.banner.title, view.banner.text, verdict && forecast, read, edit);
}
