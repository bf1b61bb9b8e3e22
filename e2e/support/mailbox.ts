import { once } from 'node:events';
import { eventually, freePort } from '@askloom/sdk/testing';
import { SMTPServer } from 'smtp-server';

const opened = [];

afterAll(() => Promise.all(opened.map((server) => new Promise((resolve) => server.close(resolve)))));

const unquoted = (raw) =>
  raw.replaceAll('=\r\n', '').replace(/=([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

/** A real SMTP server on loopback, which the site is set to send through. */
export async function openMailbox(site) {
  const mailbox = {
    mails: [],
    /** While true, the server turns every mail away. */
    refusing: false,
    refusals: 0,

    /** The link in the next mail to this address. */
    nextLink: (address) =>
      eventually(() => {
        const index = mailbox.mails.findIndex(({ to }) => to.toLowerCase() === address.toLowerCase());
        if (index < 0) throw new Error(`No mail for ${address}`);
        return new URL(/http\S+code=[\w-]+/.exec(mailbox.mails.splice(index, 1)[0].text)[0]);
      }),
    nextCode: async (address) => (await mailbox.nextLink(address)).searchParams.get('code'),
  };

  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    onAuth: ({ username, password }, _session, done) =>
      password === 'smtp secret' ? done(null, { user: username }) : done(new Error('Wrong password')),
    onMailFrom(_address, _session, done) {
      if (mailbox.refusing) mailbox.refusals += 1;
      done(mailbox.refusing ? new Error('Try later') : null);
    },
    async onData(stream, session, done) {
      const text = unquoted(Buffer.concat(await stream.toArray()).toString());
      mailbox.mails.push({ to: session.envelope.rcptTo[0].address, text });
      done();
    },
  });
  opened.push(server);

  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  await site.admin.call('PUT admin/setting/smtp', {
    smtp_host: '127.0.0.1',
    smtp_port: port,
    smtp_username: 'site',
    smtp_password: 'smtp secret',
  });
  return mailbox;
}
