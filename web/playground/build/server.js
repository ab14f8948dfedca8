// Serves dist/ as the plainest static host would: under a sub-path, and with no special headers.

import { createServer } from "node:http";
import sirv from "sirv";
import { dist } from "./folders.js";

const PATH = "/dripstone/";

/**
 * @param {number} port 0 for any that is free.
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serve(port) {
  const files = sirv(dist, { dev: true });
  const server = createServer((request, response) => {
    if (request.url?.startsWith(PATH)) {
      request.url = request.url.slice(PATH.length - 1);
      files(request, response);
    } else if (request.url === "/") {
      response.writeHead(302, { location: PATH }).end();
    } else {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(port, "127.0.0.1", () => listening(undefined)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${PATH}`,
    close: () => server.close().closeAllConnections(),
  };
}
