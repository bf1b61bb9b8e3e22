import { once } from 'node:events';
import { eventually, freePort } from '@askloom/sdk/testing';
import { SMTPServer } from 'smtp-server';

const opened = [];

afterAll(() => Promise.all(opened.map((server) => new Promise((resolve) => server.close(resolve)))));

// Headers are not encoded this way, and a code in one may start with two hexadecimal digits.
function unquoted(raw) {
  const start = raw.indexOf('\r\n\r\n');
  const body = raw.slice(start).replaceAll('=\r\n', '');
  return raw.slice(0, start) + body.replace(/=([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}

const utf8 = (text, encoding) => Buffer.from(text, encoding).toString();

/** The subject and the two parts of a mail's `text`, for one that is not all ASCII. */
export function decoded(text) {
  const [, header] = /^Subject: (.*(?:\r\n\s.*)*)/m.exec(text);
  const subject = header.replace(/\s*=\?UTF-8\?([BQ])\?(.*?)\?=/g, (_, kind, word) =>
    kind === 'B' ? utf8(word, 'base64') : decodeURIComponent(word.replaceAll('_', ' ').replaceAll('=', '%')),
  );
  // The mailbox takes Base64's last `=` for a soft line break, so a boundary may have no line break before it.
  const parts = text.matchAll(/Transfer-Encoding: (\S+)\r\n\r\n(.*?)(?:\r\n)?----_/gs);
  const [plain, html] = [...parts].map(([, kind, body]) => utf8(body, kind === 'base64' ? 'base64' : 'latin1'));
  return { subject, plain, html };
}

/** A real SMTP server on loopback, which the site is set to send through. `options` replace those of smtp-server. */
export async function openMailbox(site, encryption = '', options = {}) {
  const port = await freePort();
  const mailbox = {
    port,
    mails: [],
    /** While true, the server turns every mail away for the moment. */
    refusing: false,
    refusals: 0,

    /** Takes the next mail to this address, with the link in it that has a code. */
    next: (address) =>
      eventually(() => {
        const index = mailbox.mails.findIndex(({ to }) => to.toLowerCase() === address.toLowerCase());
        if (index < 0) throw new Error(`No mail for ${address}`);
        const [mail] = mailbox.mails.splice(index, 1);
        const [link, code] = /http\S+code=([\w-]+)/.exec(mail.text) ?? [];
        return { ...mail, link, code };
      }),
    nextLink: async (address) => new URL((await mailbox.next(address)).link),
    nextCode: async (address) => (await mailbox.next(address)).code,
  };

  const server = new SMTPServer({
    // With its own certificate, which nobody trusts.
    secure: encryption === 'SSL',
    logger: false,
    disabledCommands: encryption === 'TLS' ? [] : ['STARTTLS'],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    onAuth: ({ username, password }, _session, done) =>
      password === 'smtp secret' ? done(null, { user: username }) : done(new Error('Wrong password')),
    onMailFrom(_address, _session, done) {
      if (mailbox.refusing) mailbox.refusals += 1;
      done(mailbox.refusing ? Object.assign(new Error('Try later'), { responseCode: 451 }) : null);
    },
    async onData(stream, session, done) {
      const text = unquoted(Buffer.concat(await stream.toArray()).toString());
      mailbox.mails.push({ to: session.envelope.rcptTo[0].address, text, secure: session.secure });
      done();
    },
    ...options,
  });
  // A client that refuses the certificate hangs up.
  opened.push(server.on('error', () => undefined));

  await once(server.listen(port, '127.0.0.1'), 'listening');
  await site.admin.call('PUT admin/setting/smtp', {
    smtp_host: '127.0.0.1',
    smtp_port: port,
    encryption,
    smtp_username: 'site',
    smtp_password: 'smtp secret',
  });
  return mailbox;
}
