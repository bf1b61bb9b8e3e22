import type { DatabaseInput } from '@askloom/sdk/contract';
import { type DatabaseConfig, isCertificate } from '../../kernel/database';
import { invalid, Refusal } from '../../kernel/errors';

const DEFAULT_FILE = 'askloom.db';

function postgresUrl(input: DatabaseInput): string {
  const [host = '', name = '', user = ''] = [input.db_host, input.db_name, input.db_username].map((text) =>
    text?.trim(),
  );
  if (!/^[^/@?#\s]+$/.test(host) || !URL.canParse(`postgres://${host}`)) throw invalid('db_host', 'validation.host');
  if (!name) throw invalid('db_name', 'validation.required');
  if (!user) throw invalid('db_username', 'validation.required');
  const credentials = [user, input.db_password ?? ''].map(encodeURIComponent).join(':');
  const query = input.db_ssl_mode ? `?sslmode=${input.db_ssl_mode}` : '';
  return `postgres://${credentials}@${host}/${encodeURIComponent(name)}${query}`;
}

function caOf(input: DatabaseInput): string | undefined {
  // A certificate that was copied out of a web page or a YAML file is often indented.
  const ca = input.db_ssl_ca?.replace(/^[ \t]+/gm, '').trim() || undefined;
  if (ca && !isCertificate(ca)) throw invalid('db_ssl_ca', 'validation.certificate');
  return ca;
}

export function databaseConfigOf(input: DatabaseInput): DatabaseConfig {
  if (input.db_type === 'mysql') throw new Refusal('error.database.unsupported');
  if (input.db_type === 'postgres') return { dialect: 'postgres', url: postgresUrl(input), ca: caOf(input) };
  if (/(^|[/\\])config\.json\s*$/.test(input.db_file ?? '')) throw invalid('db_file', 'validation.invalid');
  return { dialect: 'sqlite', file: input.db_file?.trim() || DEFAULT_FILE };
}
