import {
  SERVICES,
  type Permission,
  type ServiceInput,
  type ServiceName,
  type ServiceResults,
} from '@askloom/sdk/contract';
import type { TSchema } from '@sinclair/typebox';
import { defineQueue, type Queue } from '../kernel/jobs';
import type { Kernel } from '../kernel/kernel';
import { violationOf } from '../kernel/validation';
import type { PluginFolder } from './plugin-folder';

type Provider<Name extends ServiceName> = (
  input: ServiceInput<Name>,
  plugin: PluginFolder,
) => Promise<ServiceResults[Name] extends null ? void : ServiceResults[Name]> | void;

export function jobQueueOf(slug: string): Queue<unknown> {
  return defineQueue(`plugin:${slug}`);
}

/** What plugins can ask of the site. The host provides the general services, and modules their own. */
export class Services {
  private readonly providers = new Map<string, (input: never, plugin: PluginFolder) => unknown>();

  constructor({ db, jobs, log }: Kernel) {
    this.provide('log', ({ level, message }, { slug }) => log[level]({ plugin: slug }, message));
    this.provide('jobs.enqueue', ({ payload }, { slug }) =>
      db.write((tx) => jobs.enqueue(tx, jobQueueOf(slug), payload)),
    );
    this.provide('sql.read', ({ text, values = [] }) => db.aside.query({ text, values }));
    this.provide('sql.write', ({ statements }) =>
      db.write(async (tx) => {
        for (const { text, values = [] } of statements) await tx.query({ text, values });
      }),
    );
  }

  provide<Name extends ServiceName>(name: Name, provider: Provider<Name>): void {
    this.providers.set(name, provider);
  }

  async serve(plugin: PluginFolder, name: string, input: unknown): Promise<unknown> {
    const provider = this.providers.get(name);
    if (!provider) throw new Error(`The host has no service called ${name}`);

    const service: { permission?: Permission; input: TSchema } = SERVICES[name as ServiceName];
    if (service.permission && !plugin.manifest.permissions?.includes(service.permission)) {
      throw new Error(`${name} needs the permission "${service.permission}" in plugin.json`);
    }
    const violation = violationOf(service.input, input);
    if (violation) throw new Error(`${name} was called wrongly: ${violation}`);
    return await provider(input as never, plugin);
  }
}
