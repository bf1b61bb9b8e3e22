import { definePlugin, refuse } from '@askloom/sdk/server';
import type { Settings } from './settings';

/** Longer than a command may take, so an older claim is that of a try that never ended. */
const CLAIM_MS = 30_000;

function ticketIn(reply: string): { number: number; url: string } | undefined {
  try {
    const { number, html_url: url } = JSON.parse(reply) as { number: number; html_url: string };
    return Number.isInteger(number) && /^https?:\/\//.test(url) ? { number, url } : undefined;
  } catch {
    return undefined;
  }
}

export default definePlugin<{ settings: Settings }>({
  commands: {
    async create({ subject, call }, host) {
      const { endpoint, token } = host.settings;
      if (!endpoint) return refuse('no_endpoint');

      // Two moderators may choose the command at once. Only one of them can add the claim, or renew an old one.
      const claims = host.collection<{ at: number }>('claims');
      const [key, at] = [String(subject.id), Date.now()];
      const earlier = await claims.get(key);
      const isMine = earlier
        ? earlier.at < at - CLAIM_MS && (await claims.update(key, { at }, earlier))
        : await claims.add(key, { at });
      if (!isMine) return refuse('under_way');

      const { title, content } = await call('GET question/info', { id: subject.wireId });
      const reply = await host
        .fetch({
          url: endpoint,
          method: 'POST',
          headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
          body: JSON.stringify({ title, body: `${subject.url}\n\n${content}` }),
        })
        .catch((error: Error) => host.log.warn(error.message));
      // The claim stays for a while, since the tracker may have made the ticket all the same.
      if (!reply) return refuse('no_answer');
      const { status, body } = reply;
      if (status >= 300) {
        await claims.delete(key);
        return refuse({ key: 'declined', values: { status } });
      }

      const ticket = ticketIn(body);
      if (!ticket) return refuse('no_ticket');
      const { number, url } = ticket;
      await host.fields.set({ type: 'question', id: subject.id }, { ticket: number, ticket_url: url });
      return { message: { key: 'created', values: { number } }, url };
    },
  },
});
