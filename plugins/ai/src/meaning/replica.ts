import type { AiHost } from '../host';
import { messageOf } from '../problems';
import type { Model } from './model';
import { SignatureIndex } from './signature-index';
import { changesAfter } from './store';

const PAGE = 1000;

/** This node's copy of one generation's signatures. */
class Replica {
  readonly index = new SignatureIndex();
  private seq = 0;
  private loading?: Promise<void>;

  constructor(readonly model: Model) {}

  /** Reads what any node has written since. It never rejects, as nobody need wait for it. */
  catchUp(host: AiHost): Promise<void> {
    return (this.loading ??= this.load(host)
      .catch((error: unknown) => host.log.warn(`Cannot read the index: ${messageOf(error)}`))
      .finally(() => (this.loading = undefined)));
  }

  private async load(host: AiHost): Promise<void> {
    for (let count = PAGE; count === PAGE && current === this;) {
      const changes = await changesAfter(host, this.model, this.seq, PAGE);
      for (const change of changes) this.index.put(change);
      this.seq = changes.at(-1)?.seq ?? this.seq;
      count = changes.length;
    }
  }
}

let current: Replica | undefined;

export function replicaOf(model: Model): Replica {
  if (current?.model.generation !== model.generation) current = new Replica(model);
  return current;
}
