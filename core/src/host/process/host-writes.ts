import type { BatchService, ServiceInput, ServiceResults } from '@askloom/sdk/contract';
import type { Collection, Host } from '@askloom/sdk/server';

export type Write = <Name extends BatchService>(name: Name, input: ServiceInput<Name>) => Promise<ServiceResults[Name]>;

type Writes = Pick<Host, 'jobs' | 'notify' | 'reputation'> & {
  collection: (name: string) => Omit<Collection<object>, 'get' | 'find' | 'count'>;
  fields: Pick<Host['fields'], 'set'>;
};

/** The methods that `host` and a batch share. The one sends each write, and the other notes it. */
export function writesThrough(write: Write): Writes {
  return {
    collection: (collection) => ({
      put: async (key, document) => void (await write('collection.put', { collection, key, document, replace: true })),
      add: (key, document) => write('collection.put', { collection, key, document, replace: false }),
      update: (key, changes, where) => write('collection.update', { collection, key, changes, where }),
      increment: (key, field, by = 1) => write('collection.increment', { collection, key, field, by }),
      delete: (key) => write('collection.delete', { collection, key }),
    }),
    fields: { set: ({ type, id }, values) => write('fields.set', { type, id, values }) },
    jobs: {
      enqueue: async (payload, options) => void (await write('jobs.enqueue', { ...options, payload: payload ?? null })),
    },
    notify: async (notice) => void (await write('notify', notice)),
    reputation: { add: (change) => write('reputation.add', change) },
  };
}
