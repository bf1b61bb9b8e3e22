import { REPLY_KIND } from '@askloom/sdk/contract';
import { refuseFailure, saidBy, translateFor } from '../../../host';
import { Refusal } from '../../../kernel/errors';
import { actorOf, type Api, ensureInScope } from '../../../kernel/http';
import { newSecret } from '../../../kernel/secrets';
import { validatedByForeign } from '../../../kernel/validation';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { loadAdditions } from '../../3-content/commands';
import { openOwner } from './subjects';

/** A command runs only for someone who would be offered it now. */
export function commandRoutes(site: Site, api: Api<Access>): void {
  const { plugins } = site;

  api.on('POST plugin/command', async (context) => {
    const { access, viewer, language } = context;
    const { plugin_slug_name: slug, name, object_type: type, object_id: wireId, input: given = {} } = context.input;
    await plugins.whenFree(slug);
    const { owner, subject } = await openOwner(site, access, type, wireId);
    const { commands } = (await loadAdditions(site, access, [owner]))(owner);
    const command = commands.find((one) => one.plugin.slug === slug && one.name === name);
    const supervisor = plugins.supervisorOf(slug);
    if (!command || !supervisor)
      throw new Refusal('error.plugin.refused', { message: { key: 'error.plugin.not_offered' } });
    if (String(command.access) === 'admin') ensureInScope(viewer, 'admin');

    const { plugin } = command;
    const input = command.input ? validatedByForeign(command.input, given) : given;
    const handle = newSecret();
    plugins.callers.set(handle, context);
    const result = await supervisor
      .call(
        'command',
        { name, subject, seenVersion: context.input.version, input, user: actorOf(viewer), handle },
        { label: `command ${name}` },
      )
      .catch((error: unknown) => refuseFailure(error, viewer))
      .finally(() => plugins.callers.delete(handle));

    if (result && REPLY_KIND in result)
      throw new Refusal('error.plugin.refused', { message: saidBy(plugin, result.message), field: result.field });
    return { message: result?.message && translateFor(plugin, language, result.message), url: result?.url };
  });
}
