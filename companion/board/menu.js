// The menu: other pages, corrections to the round, the table's options and this screen's.

import { h, icon, tickBox, toggle } from "./dom.js";
import { goingHome } from "./fallen.js";
import { counter, field, latest } from "./fields.js";
import { layFlatButton } from "./lay_flat.js";
import { lookupButtons } from "./lookup/main.js";
import { awakeAdvice, canGoFullScreen, toggleFullScreen } from "./screen.js";
import { soundSwitch } from "./show/sound.js";
import { afterSaving } from "./unsaved.js";
import { tr } from "./words.js";

export function pages(board) {
  const { id, fork_of } = board.view;
  const { host } = board.settings;
  const known = {
    history: { picture: "history", label: tr("History"), query: { table: id } },
    tables: { picture: "cards", label: tr("Games") },
    standings: { picture: "podium", label: tr("Club") },
    room: { picture: "qrcode", label: tr("Connect a device"), query: { table: fork_of ?? id } },
  };
  const link = (props, picture, label) => h("a.button", props, icon(picture), label);
  const toPage = (page) => {
    const target = { href: host.address(page, known[page].query) };
    // These two have the remedies for taps that cannot be saved, so they never wait.
    return ["room", "tables"].includes(page) ? target : afterSaving(board, target);
  };
  return h(
    "nav.pages",
    { "aria-label": tr("Pages") },
    Object.keys(known).filter((page) => page !== "room" || host.pages.includes(page)).map((page) => link(toPage(page), known[page].picture, known[page].label)),
    link(afterSaving(board, { href: board.link.exportAddress, download: true }), "download", tr("Export")),
    link({ href: host.address("home") }, "home", tr("Home")),
  );
}

function corrections(board) {
  const { view } = board;
  const living = view.seats.filter((comrade) => comrade.hp);
  const fallen = view.seats.filter((comrade) => !comrade.hp);
  const phase = (name, label) => toggle(view.phase === name, () => board.send("set_phase", { phase: name }), label);
  const revealer = ({ seat, name }) =>
    toggle(view.to_reveal[0] === seat, () => board.send("set_phase", { phase: "reveal", seat }), name);
  const revive = ({ seat, name }) =>
    h("button", { "aria-label": tr("Bring back {name}", { name }), onclick: () => board.finish("revive", { seat }) }, name);
  const round = latest(board, "set_round", "round", view.round);
  return [
    field(tr("Round"), counter(tr("Round"), round, (value) => board.send("set_round", { round: value }), 1)),
    view.phase !== "over" && view.options.turns && [
      field(tr("Phase"), phase("assault", tr("Assault")), phase("reveal", tr("Reveal")), phase("impact", tr("Before Impact"))),
      field(tr("Who reveals"), living.map(revealer)),
    ],
    fallen.length > 0 && field(tr("Bring back"), fallen.map(revive)),
    goingHome(board),
  ];
}

export function latecomer(board) {
  const { seating, seats, phase } = board.view;
  const living = seating.filter((seat) => seats[seat].hp);
  if (phase === "over") return null;
  if (phase !== "assault" && board.view.options.turns) return field(tr("Latecomer"), h("p.aside", {}, tr("A latecomer joins between rounds, after this Impact.")));
  const onsubmit = (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    board.finish("join", { name: form.get("name"), after: Number(form.get("after")) });
  };
  const places = living.map((seat) => h("option", { value: seat, selected: seat === living.at(-1) }, tr("sits after {name}", { name: seats[seat].name })));
  return h(
    "form",
    { onsubmit },
    field(
      tr("Latecomer"),
      h("input", { name: "name", required: true, maxlength: 24, autocomplete: "off", placeholder: tr("Name"), "aria-label": tr("The latecomer's name") }),
      h("select", { name: "after", "aria-label": tr("Seat, clockwise") }, places),
      h("button", { type: "submit" }, tr("Join")),
    ),
  );
}

export function options(board) {
  const option = (name, label) => {
    const on = board.view.options[name];
    return tickBox(on, () => board.send("set_options", { [name]: !on }), label);
  };
  return field(
    tr("Options"),
    option("forecast", tr("Show the forecast")),
    !board.view.deal && option("turns", tr("Follow turns")),
    (board.view.options.turns || board.view.knows_cards) && option("healing_cap", tr("Cap healing")),
    option("tie_break", tr("Most HP wins a draw")),
    board.view.variants && h("p.aside", {}, `${tr("Our variants")}: ${board.view.variants.join(", ")}`),
  );
}

export function thisScreen(board) {
  const { settings } = board;
  const light = document.documentElement.dataset.theme === "light";
  return [
    field(
      tr("Screen"),
      canGoFullScreen() && h("button", { onclick: toggleFullScreen }, icon("fullscreen"), tr("Full screen")),
      layFlatButton(board),
      soundSwitch(() => board.set({})),
      toggle(light, () => settings.host.setTheme(light ? "dark" : "light"), [icon("white-balance-sunny"), tr("Daylight")]),
      Object.entries(settings.languages).map(([code, name]) =>
        toggle(code === settings.language, () => settings.host.setLanguage(code), name, { lang: code }),
      ),
    ),
    awakeAdvice() && h("p.aside", {}, awakeAdvice()),
  ];
}

export function menu(board) {
  const referees = board.referee && [lookupButtons(board), pages(board), corrections(board), latecomer(board), options(board)];
  return { title: tr("Menu"), body: h(".fields", {}, referees, thisScreen(board)) };
}
