import type { Tx } from '../../kernel/database';
import type { Instance } from '../instance';
import { ensureWithinQuotas, quotasOf } from '../quotas';
import type { Services } from '../services';
import type { WaitingJobs } from '../waiting-jobs';
import { Declared } from './declared';
import { deleteDocument, lockForWriting, readDocument, writeDocument } from './documents';
import { readTotals } from './totals';

/** One key of a collection, which no other node can write until the transaction ends. */
interface LockedDocument {
  read(): Promise<object | undefined>;
  write(document: object): Promise<void>;
  delete(): Promise<boolean>;
}

const fieldOf = (document: object, field: string): unknown =>
  Object.hasOwn(document, field) ? (document as Record<string, unknown>)[field] : undefined;

export function provideCollectionWrites(services: Services, waitingJobs: WaitingJobs): void {
  const locked = async <Result>(
    { collection, key }: { collection: string; key: string },
    instance: Instance,
    change: (stored: LockedDocument) => Promise<Result>,
  ): Promise<(tx: Tx) => Promise<Result>> => {
    const declared = new Declared(instance, collection);
    const at = declared.at(key);
    const waiting = await waitingJobs.estimate(at.slug);
    return async (tx) => {
      const record = await lockForWriting(tx, at);
      return change({
        read: () => readDocument(tx, at),
        delete: () => deleteDocument(tx, at),
        async write(document) {
          const growth = await writeDocument(tx, at, document, declared.indexes);
          const { documents, bytes } = await readTotals(tx, at);
          // A write that takes no more room is never refused.
          ensureWithinQuotas(quotasOf(record), {
            documents: growth.documents > 0 ? documents : 0,
            bytes: growth.bytes > 0 ? bytes + waiting.bytes : 0,
          });
        },
      });
    };
  };

  services.provideWrite('collection.put', ({ document, replace, ...place }, instance) =>
    locked(place, instance, async (stored) => {
      if (!replace && (await stored.read())) return false;
      await stored.write(document);
      return true;
    }),
  );

  services.provideWrite('collection.update', ({ changes, where = {}, ...place }, instance) =>
    locked(place, instance, async (stored) => {
      const document = await stored.read();
      if (!document || Object.entries(where).some(([field, value]) => fieldOf(document, field) !== value)) return false;
      await stored.write({ ...document, ...changes });
      return true;
    }),
  );

  services.provideWrite('collection.increment', ({ field, by, ...place }, instance) =>
    locked(place, instance, async (stored) => {
      const document = (await stored.read()) ?? {};
      const before = fieldOf(document, field) ?? 0;
      if (typeof before !== 'number') throw new Error(`The field "${field}" of "${place.key}" is not a number`);
      const sum = before + by;
      if (!Number.isFinite(sum)) throw new Error(`The field "${field}" of "${place.key}" would be too large`);
      await stored.write({ ...document, [field]: sum });
      return sum;
    }),
  );

  services.provideWrite('collection.delete', (place, instance) => locked(place, instance, (stored) => stored.delete()));
}
