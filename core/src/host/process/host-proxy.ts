import type { Envelope, ServiceInput, ServiceName, ServiceResults, SettingValues } from '@askloom/sdk/contract';
import type { Collection, ContentCall, Host } from '@askloom/sdk/server';
import type { Channel } from './channel';

/** Turns a failed call into a rejection that carries the envelope's `code`, `reason` and `data`. */
export function contentCall(send: (call: { name: string; input?: object }) => Promise<unknown>): ContentCall {
  const call = async (name: string, input?: object): Promise<unknown> => {
    const envelope = (await send({ name, input })) as Envelope;
    if (envelope.code === 200) return envelope.data;
    throw Object.assign(new Error(`${name} failed: ${envelope.msg}`), envelope);
  };
  return call as ContentCall;
}

/** The `host` that a server half is given. Everything but the settings is a request to the site's process. */
export function hostProxy(channel: Channel, dialect: Host['sql']['dialect'], settings: () => SettingValues): Host {
  const ask = <Name extends ServiceName>(name: Name, input: ServiceInput<Name>): Promise<ServiceResults[Name]> =>
    channel.request(name, input) as Promise<ServiceResults[Name]>;
  const logAt = (level: keyof Host['log']) => (message: unknown) =>
    void ask('log', { level, message: String(message) });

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
