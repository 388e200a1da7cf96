// The show's sounds, made from noise and tones. They are off until somebody switches them on.

import { icon, toggle } from "../dom.js";
import { recall, remember } from "../kept.js";
import { tr } from "../words.js";

/**
 * One voice of a sound: a tone, or filtered noise, whose pitch glides while it dies away.
 * @typedef {[wave: OscillatorType | "noise", fromHz: number, toHz: number, seconds: number, volume: number, delay?: number]} Voice
 */

/** @type {(wave: OscillatorType, pitches: number[], apart: number, last: number) => Voice[]} The last note is held for `last` seconds. */
const tune = (wave, pitches, apart, last) =>
  pitches.map((hz, index) => [wave, hz, hz, index === pitches.length - 1 ? last : apart * 1.3, 0.16, index * apart]);

/** @type {Record<string, Voice[]>} */
const SOUNDS = {
  step: [["noise", 500, 200, 0.07, 0.3]],
  push: [
    ["sine", 170, 60, 0.16, 0.6],
    ["noise", 900, 200, 0.1, 0.35],
  ],
  swap: [["noise", 500, 3500, 0.22, 0.25]],
  blocked: [["square", 110, 80, 0.09, 0.15]],
  shot: [
    ["noise", 7000, 500, 0.16, 0.6],
    ["sawtooth", 1500, 300, 0.3, 0.06],
  ],
  shell: [["sine", 1700, 600, 0.34, 0.14]],
  blast: [
    ["noise", 1800, 60, 0.8, 0.7],
    ["sine", 95, 32, 0.6, 0.5],
  ],
  hurt: [["triangle", 330, 130, 0.2, 0.35]],
  armour: [
    ["triangle", 1900, 1800, 0.25, 0.15],
    ["sine", 2750, 2700, 0.18, 0.1],
  ],
  heal: tune("sine", [660, 880], 0.08, 0.2),
  haunt: [["sine", 380, 620, 0.5, 0.2]],
  death: tune("sawtooth", [196, 185, 175, 147], 0.14, 0.45),
  march: [0, 0.12, 0.24].map((delay) => ["noise", 2600, 700, 0.07, 0.4, delay]),
  fanfare: tune("square", [392, 523, 659, 784, 659, 784], 0.13, 0.7),
};

/** @type {{context: AudioContext, output: AudioNode, noise: AudioBuffer} | null} */
let audio = null;

const isOn = () => recall("sound") === true;

/** A browser lets sound start only during a tap or a key press, so this is called on each. */
export function wakeSound() {
  if (!isOn()) return;
  if (!audio) {
    const context = new AudioContext();
    const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
    const output = context.createDynamicsCompressor(); // Four blasts at once would otherwise clip.
    output.connect(context.destination);
    audio = { context, output, noise };
  }
  audio.context.resume().catch(() => {});
}

/** @param {string} name */
export function playSound(name) {
  if (audio?.context.state !== "running" || !isOn()) return;
  const { context, output, noise } = audio;
  for (const [wave, from, to, seconds, volume, delay = 0] of SOUNDS[name]) {
    const [start, gain] = [context.currentTime + delay, context.createGain()];
    const source = wave === "noise" ? new AudioBufferSourceNode(context, { buffer: noise }) : new OscillatorNode(context, { type: wave });
    const pitched = source instanceof OscillatorNode ? source : source.connect(context.createBiquadFilter());
    /** @type {OscillatorNode} */ (pitched).frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
    gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.01, start + seconds);
    pitched.connect(gain).connect(output);
    source.start(start);
    source.stop(start + seconds);
  }
}

/** @param {() => unknown} redraw */
export function soundSwitch(redraw) {
  const flip = async () => {
    remember("sound", !isOn());
    wakeSound();
    redraw();
    await audio?.context.resume();
    playSound("heal");
  };
  return toggle(isOn(), flip, [icon(isOn() ? "volume-high" : "volume-off"), tr("Sound")]);
}
