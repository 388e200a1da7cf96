// The device itself: full screen, and a display that stays on.

import { tr } from "./words.js";

const page = document.documentElement;

export function canGoFullScreen() {
  return Boolean(document.fullscreenEnabled ?? document.webkitFullscreenEnabled);
}

export function toggleFullScreen() {
  if (document.fullscreenElement ?? document.webkitFullscreenElement) {
    (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  } else {
    (page.requestFullscreen ?? page.webkitRequestFullscreen).call(page)?.catch(() => {});
  }
}

/**
 * WebKit stays awake only for an unmuted video with an audio track. This one is silent, and an
 * ambient session lets other apps' music play on. Sound may start only in a tap.
 * @param {HTMLVideoElement} video
 * @param {AbortSignal} signal
 */
function addSilence(video, signal) {
  navigator.audioSession.type = "ambient";
  const audio = new AudioContext();
  const output = audio.createMediaStreamDestination();
  const silence = new ConstantSourceNode(audio, { offset: 0 });
  silence.connect(output);
  silence.start();
  video.srcObject.addTrack(output.stream.getAudioTracks()[0]);
  const unmute = () => {
    audio.resume().catch(() => {});
    video.muted = false;
    video.play().catch(() => {});
  };
  addEventListener("click", unmute, { capture: true, signal });
  signal.addEventListener("abort", () => audio.close());
}

/** Plain http has no wake lock, but many browsers keep the screen on for a playing video. */
function playBlankVideo(parent, signal) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const context = canvas.getContext("2d");
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  video.className = "stay-awake";
  video.setAttribute("aria-hidden", "true");
  video.srcObject = canvas.captureStream();
  if (navigator.audioSession) addSilence(video, signal);
  parent.append(video);
  const timer = setInterval(() => context.clearRect(0, 0, 2, 2), 1000);
  signal.addEventListener("abort", () => (clearInterval(timer), video.srcObject.getTracks().forEach((track) => track.stop())));
  return () => video.paused && video.play().catch(() => {});
}

function holdWakeLock(signal) {
  let lock = null;
  signal.addEventListener("abort", () => lock?.release());
  return async () => {
    if (!lock || lock.released) lock = await navigator.wakeLock.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
  };
}

/** Browsers let go when the page is hidden, and some insist on a touch, so ask again on both. */
export function keepAwake(parent, signal) {
  const hold = navigator.wakeLock ? holdWakeLock(signal) : playBlankVideo(parent, signal);
  document.addEventListener("visibilitychange", hold, { signal });
  addEventListener("pointerup", hold, { signal });
  hold();
}

/**
 * What to set on this device if its screen may still sleep. Before iOS 18.4, a home-screen app
 * has a wake lock that does nothing.
 * @returns {string | null}
 */
export function awakeAdvice() {
  if (navigator.wakeLock && !navigator.standalone) return null;
  if ("standalone" in navigator && navigator.maxTouchPoints) {
    return tr("If the screen goes dark during a game, open Settings, then Display & Brightness, and set Auto-Lock to Never.");
  }
  if (isSecureContext) return tr("This browser may still let the screen sleep. If it does, lengthen the screen lock in the device's settings.");
  return tr("Over plain http this browser may still let the screen sleep. If it does, lengthen the screen lock in the device's settings.");
}
