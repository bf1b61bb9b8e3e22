import { once } from 'node:events';
import { createServer } from 'node:http';

const opened = [];

afterAll(() => opened.forEach((server) => server.close().closeAllConnections()));

/** A server on loopback. Each path has a body, or a function that answers by itself. */
export async function serve(paths) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const reply = paths[request.url];
    if (typeof reply === 'function') reply(request, response);
    else response.writeHead(reply === undefined ? 404 : 200).end(reply);
  });
  opened.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, requests, paths };
}
