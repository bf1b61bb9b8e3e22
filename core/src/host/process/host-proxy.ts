import type {
  Envelope,
  ServiceInput,
  ServiceName,
  ServiceResults,
  SettingValues,
  Statement,
} from '@askloom/sdk/contract';
import type { Collection, ContentCall, Host } from '@askloom/sdk/server';
import { LimitError } from '../../kernel/errors';
import type { SqliteGuest } from '../../kernel/sqlite-guest';
import type { Channel } from './channel';

/** More than the host keeps of one. */
const LONGEST_LOG_LINE = 10_000;

/** Turns a failed call into a rejection that carries the envelope's `code`, `reason` and `data`. */
export function contentCall(send: (call: { name: string; input?: object }) => Promise<unknown>): ContentCall {
  const call = async (name: string, input?: object): Promise<unknown> => {
    const envelope = (await send({ name, input })) as Envelope;
    if (envelope.code === 200) return envelope.data;
    throw Object.assign(new Error(`${name} failed: ${envelope.msg}`), envelope);
  };
  return call as ContentCall;
}

interface SqlAccess {
  dialect: Host['sql']['dialect'];
  guest?: () => Promise<SqliteGuest>;
  /** Then nothing is closed to it, and the site need not be asked before each read. */
  seesRestricted: boolean;
}

/** The `host` that a server half is given. Nearly everything but the settings is a request to the site's process. */
export function hostProxy(
  channel: Channel,
  { dialect, guest, seesRestricted }: SqlAccess,
  settings: () => SettingValues,
): Host {
  const readHere =
    guest &&
    (async ({ text, values = [] }: Statement) =>
      (await guest()).read({ text, values }, seesRestricted ? undefined : () => channel.request('sql.read', { text })));
  const ask = async <Name extends ServiceName>(
    name: Name,
    input: ServiceInput<Name>,
  ): Promise<ServiceResults[Name]> => {
    try {
      // What is not a statement goes to the host, which says what is wrong with it.
      const isQuery = name === 'sql.read' && typeof (input as Partial<Statement> | undefined)?.text === 'string';
      const reply = isQuery && readHere ? readHere(input as Statement) : channel.request(name, input);
      return (await reply) as ServiceResults[Name];
    } catch (error) {
      if (error instanceof LimitError) await channel.request('limitPassed', `${name}: ${error.message}`);
      throw error;
    }
  };
  const logAt = (level: keyof Host['log']) => (message: unknown) =>
    void ask('log', { level, message: String(message).slice(0, LONGEST_LOG_LINE) });

  const collectionOf = (collection: string): Collection<object> => ({
    get: (key) => ask('collection.get', { collection, key }),
    put: async (key, document) => void (await ask('collection.put', { collection, key, document, replace: true })),
    add: (key, document) => ask('collection.put', { collection, key, document, replace: false }),
    delete: (key) => ask('collection.delete', { collection, key }),
    find: (query) => ask('collection.find', { ...query, collection }),
    count: (where) => ask('collection.count', { collection, where }),
  });

  return {
    get settings() {
      return settings();
    },
    site: () => ask('site', null),
    userSettings: (userId) => ask('userSettings', { userId }),
    log: { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
    jobs: {
      enqueue: async (payload, options) => void (await ask('jobs.enqueue', { ...options, payload: payload ?? null })),
    },
    collection: collectionOf as Host['collection'],
    content: {
      call: contentCall((call) => ask('content.call', call)),
      getPosts: (ids) => ask('content.getPosts', { ids }),
      getCards: (ids) => ask('content.getCards', { ids }),
      listPosts: (after, limit) => ask('content.listPosts', { after, limit }),
    },
    fetch: (request) => ask('fetch', request),
    passwords: { verify: (email, password) => ask('passwords.verify', { email, password }) },
    sql: {
      dialect,
      read: <Row>(statement: ServiceInput<'sql.read'>) => ask('sql.read', statement) as Promise<Row[]>,
      write: async (statements) => void (await ask('sql.write', { statements })),
    },
  };
}
