import {
  SERVICES,
  type Permission,
  type ServiceInput,
  type ServiceName,
  type ServiceResults,
} from '@askloom/sdk/contract';
import type { TSchema } from '@sinclair/typebox';
import { SECOND } from '../kernel/clock';
import { defineQueue, type Queue } from '../kernel/jobs';
import type { Kernel } from '../kernel/kernel';
import { fetchOutside } from '../kernel/outbound';
import { violationOf } from '../kernel/validation';
import type { Instance } from './instance';
import { readSettings } from './settings/store';
import { configuredAddresses } from './settings/values';

const MAX_REPLY_BYTES = { utf8: 5 * 2 ** 20, base64: 25 * 2 ** 20 };
/** Less than a route's deadline, so that a route can still say why its call failed. */
const FETCH_TIMEOUT_MS = 7 * SECOND;

/** A plugin that asks in a loop, without waiting, must not fill the site's write queue. */
const MAX_OPEN_REQUESTS = 200;

type Provider<Name extends ServiceName> = (
  input: ServiceInput<Name>,
  instance: Instance,
) => Promise<ServiceResults[Name] extends null ? void : ServiceResults[Name]> | void;

export function jobQueueOf(slug: string): Queue<unknown> {
  return defineQueue(`plugin:${slug}`);
}

/** What plugins can ask of the site. The host provides the general services, and modules their own. */
export class Services {
  private readonly providers = new Map<string, (input: never, instance: Instance) => unknown>();
  private readonly open = new WeakMap<Instance, number>();

  constructor({ db, jobs, clock }: Kernel) {
    this.provide('log', ({ level, message }, { monitor }) => monitor.say(level, message));
    this.provide('userSettings', ({ userId }, instance) => readSettings(db, instance, userId));

    this.provide('jobs.enqueue', async ({ payload, delaySeconds = 0 }, { plugin, onTrial }) => {
      // The version that is still running would get them. `start` runs again once the trial has passed.
      if (onTrial) return;
      await db.write((tx) =>
        jobs.enqueue(tx, jobQueueOf(plugin.slug), payload, Math.round(clock() + delaySeconds * SECOND)),
      );
    });

    this.provide('fetch', async (request, { plugin, settings }) => {
      const reply = await fetchOutside(request, {
        maxBytes: MAX_REPLY_BYTES[request.encoding ?? 'utf8'],
        timeoutMs: request.timeoutMs ?? FETCH_TIMEOUT_MS,
        trusted: configuredAddresses(plugin.manifest.settings, settings),
      });
      return { ...reply, body: reply.body.toString(request.encoding) };
    });

    this.provide('sql.read', ({ text, values = [] }) => db.backgroundReader.query({ text, values }));
    this.provide('sql.write', ({ statements }) =>
      db.write(async (tx) => {
        for (const { text, values = [] } of statements) await tx.query({ text, values });
        // Nothing of a plugin's own tables is cached, so writing to them invalidates nothing.
        for (const table of tx.written) if (table.startsWith('plugin_')) tx.written.delete(table);
      }),
    );
  }

  provide<Name extends ServiceName>(name: Name, provider: Provider<Name>): void {
    this.providers.set(name, provider);
  }

  async serve(instance: Instance, name: string, input: unknown): Promise<unknown> {
    const provider = this.providers.get(name);
    if (!provider) throw new Error(`The host has no service called ${name}`);

    const service: { permission?: Permission; input: TSchema } = SERVICES[name as ServiceName];
    if (service.permission && !instance.plugin.manifest.permissions?.includes(service.permission)) {
      throw new Error(`${name} needs the permission "${service.permission}" in plugin.json`);
    }
    const violation = violationOf(service.input, input);
    if (violation) throw new Error(`${name} was called wrongly: ${violation}`);

    const count = (change: number): number =>
      this.open.set(instance, (this.open.get(instance) ?? 0) + change).get(instance) ?? 0;
    try {
      if (count(1) > MAX_OPEN_REQUESTS && name !== 'log')
        throw new Error(`More than ${MAX_OPEN_REQUESTS} calls to the host are under way`);
      return await provider(input as never, instance);
    } finally {
      count(-1);
    }
  }
}
