// The Web Worker that holds the engine in WebAssembly.
//
// A worker hears no message while it searches, and shared memory needs headers that a static host
// does not send. So each request comes with a permit: the address of an empty blob, which the search
// reads now and then, and which the page revokes to stop it.

import init, { Answerer } from "./outflank.js";

/** Reading the permit takes a millisecond or two, and a search may overrun by this much. */
const PERMIT_INTERVAL_MS = 55;

/** @type {Answerer} */
let answerer;

/** @param {string} permit */
function isRevoked(permit) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", permit, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** Where a host's own security policy forbids reading blobs, searches run to their end. */
const canReadPermits = !isRevoked(URL.createObjectURL(new Blob()));

/** @param {string | Uint8Array} message @param {string} permit */
function answer(message, permit) {
  let nextLook = performance.now() + PERMIT_INTERVAL_MS;
  let mustStop = false;
  const bytes = typeof message === "string" ? new TextEncoder().encode(message) : message;
  answerer.answer(bytes, reply => postMessage(reply), () => {
    if (canReadPermits && !mustStop && performance.now() > nextLook) {
      mustStop = isRevoked(permit);
      nextLook = performance.now() + PERMIT_INTERVAL_MS;
    }
    return mustStop;
  });
}

/** @param {{module?: WebAssembly.Module, weights?: ArrayBuffer, book?: ArrayBuffer}} order */
async function obey({ module, weights, book }) {
  if (module) {
    await init({ module_or_path: module });
    answerer = new Answerer();
  }
  if (weights) answerer.set_weights(new Uint8Array(weights));
  if (book) answerer.set_book(new Uint8Array(book));
}

onmessage = ({ data, ports: [port] }) => {
  if (port) obey(data).then(() => port.postMessage(""), error => port.postMessage(error.message));
  else answer(data.message, data.permit);
};
