// The script of sandbox.html. It starts each worker that the page sends, and ends the one before.

let worker: Worker | undefined;

// Another site could frame this file with no sandbox, and so run code as the playground.
if (origin === "null") {
  addEventListener("message", ({ source, data, ports }: MessageEvent<Blob>) => {
    if (source !== parent) return;
    worker?.terminate();
    worker = new Worker(URL.createObjectURL(data));
    worker.postMessage("port", [...ports]);
  });
  parent.postMessage("ready", "*");
}
