import { once } from 'node:events';
import { connect } from 'node:net';

/** Sends GETs in one packet on one connection, so that they all reach the site before it has answered any. */
async function send(site, requests) {
  const socket = connect(site.port, '127.0.0.1');
  await once(socket, 'connect');
  const text = requests.map((request, index) => {
    const { path, ...headers } = typeof request === 'string' ? { path: request } : request;
    if (index === requests.length - 1) headers.Connection = 'close';
    const lines = Object.entries({ Host: 'site', ...headers }).map(([name, value]) => `${name}: ${value}\r\n`);
    return `GET ${path} HTTP/1.1\r\n${lines.join('')}\r\n`;
  });
  await new Promise((resolve) => socket.write(text.join(''), resolve));
  return socket;
}

/** The replies, in order. A request is a path, or an object of a `path` and headers. */
export async function getTogether(site, requests) {
  const text = Buffer.concat(await (await send(site, requests)).toArray()).toString();
  return text.split(/(?=HTTP\/1\.1 \d{3} )/).map((reply) => ({ status: Number(reply.slice(9, 12)), text: reply }));
}

export async function getAndHangUp(site, requests) {
  (await send(site, requests)).destroy();
}
