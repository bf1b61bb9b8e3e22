import { execFile } from 'node:child_process';
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { freePort } from '@askloom/sdk/testing';

export const POSTGRES_PROGRAMS = process.env.TEST_POSTGRES_BIN;

const NEW_CERTIFICATE = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'.split(' ');

/**
 * A server of a test's own, to stop or to configure. With `tlsRules`, which are its pg_hba.conf, it has a certificate
 * for 127.0.0.1 from the private authority `ca.pem` in its `home`. That also holds `other-ca.pem`, which signed
 * nothing, and `client.pem` and `client.key` for the user.
 */
export async function startPostgres({ tlsRules }: { tlsRules?: string[] } = {}) {
  const [home, port] = await Promise.all([mkdtemp(path.join(tmpdir(), 'askloom-postgres-')), freePort()]);
  await chmod(home, 0o777);
  const asOwner = (...command) => {
    // PostgreSQL refuses to run as root.
    const [program, ...rest] = [
      ...(process.getuid() === 0 ? ['setpriv', '--reuid=postgres', '--regid=postgres', '--clear-groups'] : []),
      ...command,
    ];
    return promisify(execFile)(program, rest, { cwd: home });
  };
  const run = (name, ...options) => asOwner(path.join(POSTGRES_PROGRAMS, name), '-D', `${home}/data`, ...options);
  const certify = (name, subject, ...options) =>
    asOwner(
      'openssl',
      ...NEW_CERTIFICATE,
      '-keyout',
      `${name}.key`,
      '-out',
      `${name}.pem`,
      '-subj',
      `/CN=${subject}`,
      ...options,
    );

  const settings = [`-p ${port} -k ${home} -h 127.0.0.1`];
  if (tlsRules) {
    const signed = ['-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', 'basicConstraints=CA:FALSE'];
    await certify('ca', 'Test authority');
    await certify('other-ca', 'Other authority');
    await certify('server', 'Test server', ...signed, '-addext', 'subjectAltName=IP:127.0.0.1');
    await certify('client', 'askloom', ...signed);
    await writeFile(`${home}/hba`, tlsRules.join('\n'));
    const files = { ssl_cert_file: 'server.pem', ssl_key_file: 'server.key', ssl_ca_file: 'ca.pem', hba_file: 'hba' };
    settings.push(
      '-c ssl=on -c fsync=off',
      ...Object.entries(files).map(([name, file]) => `-c ${name}=${home}/${file}`),
    );
  }
  const start = (...more) => run('pg_ctl', 'start', '-l', `${home}/log`, '-o', [...settings, ...more].join(' '));
  const stop = (mode) => run('pg_ctl', 'stop', '-m', mode);
  await run('initdb', '-U', 'askloom', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  await start();
  const dispose = () => stop('immediate').finally(() => rm(home, { recursive: true }));
  return { url: `postgres://askloom:unused@127.0.0.1:${port}/postgres`, home, port, start, stop, dispose };
}
