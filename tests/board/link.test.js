// What becomes of taps that wait, against a scripted service.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Link } from "../../companion/board/link.js";
import { Outbox } from "../../companion/board/outbox.js";
import { sendWaitingTaps } from "../../companion/board/waiting.js";
import { setGlobals, settled, Storage } from "../browser_globals.js";

const HIT = { type: "change_hp", seat: 0, delta: -1 };
const NEXT = { type: "next" };
const view = (revision, hp = [5, 5]) => ({ revision, hp });
const shown = (admission = "first key") => ({ code: 200, view: view(0), referee: true, notes: {}, admission });
const saved = (revision, hp) => ({ code: 200, status: "saved", view: view(revision, hp) });
const FULL = { code: 507, status: "failed", notice: "The disk is full." };
const FORBIDDEN = { code: 403, notice: "Ask for the code." };

beforeEach(() => setGlobals({ localStorage: new Storage() }));

/** Commands get the `answers` in turn, and then none. */
class Service {
  table = shown();
  answers = [];
  received = [];

  ask = async (table, action, body) => {
    if (action !== "commands") return this.table;
    if (this.answers.length) this.received.push({ table, ...body });
    return this.answers.shift() ?? null;
  };

  follow = () => () => {};
}

/** A board's link, on which these taps were made while no answer came. Each is named by its type. */
async function linkWith(context, service, commands, table = "t") {
  const link = new Link(table, service, { changed() {}, refused() {} });
  context.after(() => link.close());
  await settled();
  for (const command of commands) link.send(command, command.type);
  await settled();
  return link;
}

async function answer(link, service, ...answers) {
  service.answers.push(...answers);
  link.wake();
  await settled();
}

const aside = (link) => link.outbox.aside.map(({ words, offered }) => [words, offered]);

test("taps behind a death that the screen could not know of are offered and not sent", async (context) => {
  const service = new Service();
  const link = await linkWith(context, service, [HIT, NEXT]);
  await answer(link, service, saved(2, [0, 5]), saved(3));
  assert.deepEqual(
    service.received.map(({ command }) => command),
    [HIT],
  );
  assert.deepEqual(aside(link), [["next", true]]);
  assert.match(link.outbox.aside[0].reason, /a comrade died before these/);
});

test("a tap that another device overtook is listed, and the one behind it is still sent", async (context) => {
  const service = new Service();
  const link = await linkWith(context, service, [NEXT, HIT]);
  await answer(link, service, { code: 200, status: "stale", notice: "Another device.", view: view(1) }, saved(2, [4, 5]));
  assert.deepEqual(aside(link), [["next", false]]);
  assert.deepEqual([link.waiting, link.view.hp], [[], [4, 5]]);
});

test("taps made with a revoked key say so, even after the device is let back in", async (context) => {
  const service = new Service();
  const link = await linkWith(context, service, [HIT]);
  service.table = FORBIDDEN;
  await answer(link, service, FORBIDDEN);
  link.send(NEXT, "next");
  await settled();
  link.close();

  const later = Object.assign(new Service(), { table: shown("second key") });
  const revoked = { code: 200, status: "revoked", notice: "The key was revoked.", view: view(0) };
  later.answers.push(revoked, revoked);
  const again = await linkWith(context, later, []);
  assert.deepEqual(
    later.received.map(({ admission }) => admission),
    ["revoked", "revoked"],
  );
  assert.deepEqual(aside(again), [
    ["change_hp", true],
    ["next", true],
  ]);
});

/** Queues commands as a dealt game's screen does. Resolves to the status of each one's answer. */
const once = (link, commands, saved = () => {}) =>
  Promise.all(commands.map(async (command) => (await link.sendOnce(() => command, 0, saved))?.status));
const types = (service) => service.received.map(({ command }) => command.type);

test("a hand's command is built only after the one before it has been saved and followed up", async (context) => {
  const service = new Service();
  const link = await linkWith(context, service, []);
  service.answers.push(saved(1), saved(2));
  let followedUp = 0;
  const build = () => ({ type: `after ${followedUp}` });
  const followUp = () => settled().then(() => (followedUp += 1));
  const both = [link.sendOnce(build, 0, followUp), link.sendOnce(build, 0, followUp)];
  assert.deepEqual([link.busy, link.waiting, Object.keys(localStorage)], [true, [], []]);
  await Promise.all(both);
  assert.deepEqual([types(service), link.view.revision, link.busy], [["after 0", "after 1"], 2, false]);
});

for (const [trouble, answers] of [
  ["gets no answer", []],
  ["is refused", [{ code: 200, status: "refused", notice: "No.", view: view(0) }]],
  ["finds the disk full", [FULL]],
]) {
  test(`a hand's command that ${trouble} is dropped with those behind it`, async (context) => {
    const service = new Service();
    const link = await linkWith(context, service, []);
    service.answers.push(...answers);
    assert.deepEqual(await once(link, [HIT, NEXT]), [answers[0]?.status, answers[0]?.status]);
    await answer(link, service, saved(1));
    assert.deepEqual([service.received.length, link.busy, link.failure, aside(link)], [answers.length, false, null, []]);
  });
}

test("a hand's command neither overtakes a waiting tap nor waits through the outage with it", async (context) => {
  const service = new Service();
  const link = await linkWith(context, service, [HIT]);
  assert.deepEqual(await once(link, [{ type: "lay" }]), [undefined]);
  assert.deepEqual(link.waiting, [HIT]);
  await settled();
  service.answers.push(saved(1), saved(2));
  assert.deepEqual(await once(link, [{ type: "pass" }]), ["saved"]);
  assert.deepEqual(types(service), ["change_hp", "pass"]);
});

test("a seat sends its own commands, and not the taps that a referee left in the same browser", async (context) => {
  (await linkWith(context, new Service(), [HIT])).close();
  const service = Object.assign(new Service(), { table: { ...shown(), referee: false, seat: 1 }, answers: [saved(1), saved(2)] });
  const link = await linkWith(context, service, []);
  await once(link, [NEXT]);
  assert.deepEqual([types(service), new Outbox("t").taps.length], [["next"], 1]);
});

test("a tap that an earlier release stored is sent", async (context) => {
  const message = { id: "a1", device: "d1", seen: 0, command: HIT };
  localStorage.setItem("frontline_tap:t:1700000000000:a1", JSON.stringify(message));
  const service = Object.assign(new Service(), { answers: [saved(1)] });
  await linkWith(context, service, []);
  assert.deepEqual([service.received, Object.keys(localStorage)], [[{ table: "t", ...message }], []]);
});

test("a page with no board sends what one table's board left behind, or what all did", async (context) => {
  const service = new Service();
  (await linkWith(context, service, [HIT, NEXT], "a")).close();
  (await linkWith(context, service, [NEXT], "b")).close();
  service.answers.push(saved(1), saved(2), saved(1));
  const sent = () => service.received.map(({ table, command }) => `${table} ${command.type}`);

  assert.deepEqual(await sendWaitingTaps(service, "a"), { sent: true, unsaved: [] });
  assert.deepEqual(sent(), ["a change_hp", "a next"]);
  assert.deepEqual(await sendWaitingTaps(service), { sent: true, unsaved: [] });
  assert.deepEqual(sent(), ["a change_hp", "a next", "b next"]);
  assert.deepEqual(await sendWaitingTaps(service), { sent: false, unsaved: [] });
});

for (const [trouble, table, answers, named] of [
  ["the disk is full", shown(), [saved(1), FULL], ["next"]],
  ["the server is out of reach", null, [], ["change_hp", "next"]],
  ["the key is revoked", FORBIDDEN, [], []],
  ["the table is deleted", { code: 404, notice: "No such table." }, [], []],
]) {
  test(`taps that cannot be sent are kept when ${trouble}`, async (context) => {
    (await linkWith(context, new Service(), [HIT, NEXT])).close();
    const left = 2 - answers.filter(({ code }) => code === 200).length;
    const { unsaved } = await sendWaitingTaps(Object.assign(new Service(), { table, answers }));
    assert.deepEqual([unsaved, new Outbox("t").taps.length], [named, left]);
  });
}
