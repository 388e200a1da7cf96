// The referee's list of seats: who plays each, and on which screen.

/** @import { Invitations } from "views" */
/** @import { Game } from "./game.js" */

import { h, icon, tickBox } from "../dom.js";
import { playerSelect } from "../player_select.js";
import { tr } from "../words.js";
import { hasPhones } from "./here.js";

/** @type {(game: Game, seat: number, replacing?: boolean) => Promise<void>} */
async function invite(game, seat, replacing = false) {
  const invitations = await (replacing
    ? game.board.request(`seats/${seat}/link`, {})
    : game.board.request("invitations", /** @type {any} */ (null)));
  if (!invitations) return;
  game.here.choose(game.seats.filter((each) => each !== seat));
  game.board.rest({ dialog: { name: "invitation", seat, invitations, replaced: replacing } });
}

/**
 * Let other devices connect to the laptop, and show this seat's QR code.
 * @type {(game: Game, seat: number) => Promise<void>}
 */
async function connect(game, seat) {
  const answer = await game.board.transport.ask("", "room/open", {});
  if (answer?.code === 200) await invite(game, seat);
  else game.board.notify(answer?.notice ?? tr("The server is out of reach."));
}

/** @type {(game: Game, seat: number) => unknown} */
function screens(game, seat) {
  const { name } = game.view.seats[seat];
  const isHere = game.seats.includes(seat);
  const change = () => {
    game.here.choose(isHere ? game.seats.filter((each) => each !== seat) : [...game.seats, seat]);
    game.draw();
  };
  return h(
    ".row",
    {},
    h("button", { "aria-label": tr("{name}: QR code", { name }), onclick: () => invite(game, seat) }, icon("qrcode"), tr("QR code")),
    tickBox(isHere, change, tr("On this screen"), { "aria-label": tr("{name}: on this screen", { name }) }),
  );
}

/** @type {(game: Game, seat: number) => unknown} */
function seatRow(game, seat) {
  const { name, hp, left, icon: emblem, colour } = game.view.seats[seat];
  const now = game.view.deal.players[seat];
  const plays = hp > 0 || Boolean(game.view.ghosts?.seats.includes(seat));
  return h(
    "li",
    { key: seat },
    h("span.art", { style: `--colour: ${colour}` }, icon(emblem)),
    h("b", {}, name),
    plays && playerSelect(tr("Who plays for {name}", { name }), now, (player) => game.amend({ type: "set_player", seat, player })),
    !hp && h("button", { onclick: () => game.amend({ type: "revive", seat }) }, tr("Bring back {name}", { name })),
    !hp && !left && h("button", { onclick: () => game.amend({ type: "leave", seat }) }, tr("{name} goes home", { name })),
    plays && now === "person" && hasPhones(game.board) && screens(game, seat),
  );
}

/** @param {Game} game */
export function seatsSheet(game) {
  const { seating, deal } = game.view;
  const peopleFirst = [...seating].sort((one, other) => Number(deal.people.includes(other)) - Number(deal.people.includes(one)));
  // The rows keep their places while seats change hands.
  const order = (game.board.ui.dialog.order ??= peopleFirst);
  const body = h(
    ".fields",
    {},
    hasPhones(game.board) && h("p", {}, tr("Each person scans their own QR code, or plays on this screen. Several can pass it round.")),
    h(
      "ul.seat-list",
      {},
      order.map((/** @type {number} */ seat) => seatRow(game, seat)),
    ),
    h("button.gold", { onclick: () => game.board.rest() }, tr("Done")),
  );
  return { title: tr("Seats"), body };
}

/** @type {(game: Game, open: {seat: number, invitations: Invitations, replaced: boolean}) => {title: string, body: unknown}} */
export function invitationSheet(game, { seat, replaced, invitations: { reachable, closed, advice, seats } }) {
  const { name } = game.view.seats[seat];
  const invitation = reachable && seats.find((each) => each.seat === seat);
  const { people } = game.view.deal;
  const next = people.find((other) => other > seat && !game.seats.includes(other));
  const body = h(
    ".fields.invitation",
    {},
    invitation && [
      h("img", { key: invitation.address, src: invitation.qr, alt: tr("{name}: QR code", { name }) }),
      h("p", {}, tr("Only {name} should scan this: it shows their hand.", { name })),
      h("p.aside", {}, invitation.address),
      replaced
        ? h("p", { role: "status" }, tr("The old link no longer plays this seat."))
        : h("button", { onclick: () => invite(game, seat, true) }, icon("link-off"), tr("Replace this link")),
    ],
    advice && h(closed ? "p" : "p.complaint", { role: "note" }, advice),
    h(
      ".row",
      {},
      h("button", { onclick: () => game.board.rest({ dialog: { name: "seats" } }) }, tr("Seats")),
      closed && h("button.gold", { onclick: () => connect(game, seat) }, tr("Connect a device")),
      invitation && next !== undefined
        ? h("button.gold", { onclick: () => invite(game, next) }, tr("Next: {name}", game.view.seats[next]))
        : invitation && h("button.gold", { onclick: () => game.board.rest() }, tr("Done")),
    ),
  );
  return { title: name, body };
}
