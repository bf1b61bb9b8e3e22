import {
  type BatchService,
  SERVICES,
  type Permission,
  type ServiceInput,
  type ServiceName,
  type ServiceResults,
} from '@askloom/sdk/contract';
import type { TSchema } from '@sinclair/typebox';
import { MINUTE, SECOND } from '../kernel/clock';
import type { Database, SeparateConnections, Tx } from '../kernel/database';
import type { Kernel } from '../kernel/kernel';
import { fetchOutside } from '../kernel/outbound';
import { violationOf } from '../kernel/validation';
import type { Instance } from './instance';
import type { OpenFetches } from './open-fetches';
import { readSettings } from './settings/store';
import { configuredAddresses } from './settings/values';

const MAX_REPLY_BYTES = { utf8: 5 * 2 ** 20, base64: 25 * 2 ** 20 };
/** Less than a route's deadline, so that a route can still say why its call failed. */
const FETCH_TIMEOUT_MS = 7 * SECOND;
const STREAM_TIMEOUT_MS = MINUTE;

type Provider<Name extends ServiceName> = (
  input: ServiceInput<Name>,
  instance: Instance,
  connections: SeparateConnections,
  fetches: OpenFetches,
) => Promise<Outcome<Name>> | void;

type Outcome<Name extends ServiceName> = ServiceResults[Name] extends null ? void : ServiceResults[Name];

/** Does the part of a write that needs no transaction, and returns the part that does. */
type Writer<Name extends BatchService> = (
  input: ServiceInput<Name>,
  instance: Instance,
) => Step<Outcome<Name>> | Promise<Step<Outcome<Name>>>;

type Step<Result = unknown> = (tx: Tx) => Promise<Result>;

/** Undoes a batch. */
class Declined extends Error {}

type AnyProvider = (
  input: never,
  instance: Instance,
  connections: SeparateConnections,
  fetches: OpenFetches,
) => unknown;

/** What plugins can ask of the site. The host provides the general services, and modules their own. */
export class Services {
  private readonly providers = new Map<string, AnyProvider>();

  private readonly writers = new Map<string, (input: never, instance: Instance) => Step | Promise<Step>>();
  private readonly db: Database;

  constructor({ db }: Kernel) {
    this.db = db;
    this.provide('batch', ({ writes }, instance) => this.writeAll(writes, instance));
    this.provide('log', ({ level, message }, { monitor }) => monitor.say(level, message));
    this.provide('limitPassed', (message, { monitor }) => monitor.passLimit(message));
    this.provide('userSettings', ({ userId }, instance) => readSettings(db, instance, userId));

    this.provide('fetch', async (request, { plugin, settings }) => {
      const reply = await fetchOutside(request, {
        maxBytes: MAX_REPLY_BYTES[request.encoding ?? 'utf8'],
        timeoutMs: request.timeoutMs ?? FETCH_TIMEOUT_MS,
        trusted: configuredAddresses(plugin.manifest.settings, settings),
      });
      return { ...reply, body: reply.body.toString(request.encoding) };
    });
    this.provide('fetch.open', ({ id, request }, { plugin, settings }, _, fetches) =>
      fetches.open(id, request, {
        maxBytes: MAX_REPLY_BYTES.utf8,
        timeoutMs: request.timeoutMs ?? STREAM_TIMEOUT_MS,
        trusted: configuredAddresses(plugin.manifest.settings, settings),
      }),
    );
    this.provide('fetch.read', ({ id }, _instance, _connections, fetches) => fetches.read(id));
    this.provide('fetch.close', ({ id }, _instance, _connections, fetches) => fetches.close(id));
  }

  provide<Name extends ServiceName>(name: Name, provider: Provider<Name>): void {
    this.providers.set(name, provider);
  }

  /** For a service that can also be part of a batch. If it gives false, it must have changed nothing. */
  provideWrite<Name extends BatchService>(name: Name, writer: Writer<Name>): void {
    this.writers.set(name, writer);
    this.providers.set(name, async (input, instance) => this.db.write(await writer(input, instance)));
  }

  /** Throws unless the plugin may make this request. */
  providerFor(instance: Instance, name: string, input: unknown): AnyProvider {
    const provider = this.providers.get(name);
    if (!provider) throw new Error(`The host has no service called ${name}`);

    const service: { permission?: Permission; input: TSchema } = SERVICES[name as ServiceName];
    if (service.permission && !instance.plugin.manifest.permissions?.includes(service.permission)) {
      throw new Error(`${name} needs the permission "${service.permission}" in plugin.json`);
    }
    const violation = violationOf(service.input, input);
    if (violation) throw new Error(`${name} was called wrongly: ${violation}`);
    return provider;
  }

  private async writeAll(writes: ServiceInput<'batch'>['writes'], instance: Instance): Promise<boolean> {
    const steps: (Step | undefined)[] = [];
    for (const { name, input } of writes) {
      this.providerFor(instance, name, input);
      steps.push(await this.writers.get(name)?.(input as never, instance));
    }
    try {
      await this.db.write(async (tx) => {
        for (const step of steps) if ((await step?.(tx)) === false) throw new Declined();
      });
      return true;
    } catch (error) {
      if (error instanceof Declined) return false;
      throw error;
    }
  }
}
