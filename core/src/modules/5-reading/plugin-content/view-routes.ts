import { setTimeout as delay } from 'node:timers/promises';
import { type Input, type Subject, VIEW_SLOTS, type ViewCall, type ViewSlot } from '@askloom/sdk/contract';
import { pagesOf, type PluginFolder, type PluginState, readsRestricted } from '../../../host';
import { Refusal } from '../../../kernel/errors';
import { type Api, LEVEL_CHECKS } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Access, pluginAccess } from '../../3-content/access';
import { openOwner, openSpace } from './subjects';
import { FAILED, type View, ViewCache } from './view-cache';

/** How long a reply waits. A first HTML waits less, and leaves a late view to the browser. */
const WAIT_MS = { slot: 250, page: 800, call: 2200 };

const EMPTY: View = { status: 'empty', html: '' };
const LATE: View = { status: 'late', html: '' };

type Place = Pick<ViewCall, 'subject' | 'path' | 'query'>;

function pageAt(state: PluginState, { viewer }: Access, { name, address = name }: Input<'GET plugin/view'>): Place {
  const { pathname: path, searchParams } = URL.parse(address, 'http://site') ?? { pathname: '' };
  const page = pagesOf(state).find((one) => one.path === name && `${path}/`.startsWith(`${name}/`));
  if (!page) throw new Refusal('base.not_found');
  if (page.access) LEVEL_CHECKS[page.access]({ viewer, hasToken: viewer !== undefined, isPrivate: false });
  return { subject: null, path, query: Object.fromEntries(searchParams ?? []) };
}

/** Undefined if the viewer may read the slot's subject, and the plugin may not. */
async function slotAt(
  site: Site,
  plugin: PluginFolder,
  access: Access,
  name: ViewSlot,
  wireId = '',
): Promise<Place | undefined> {
  const type = VIEW_SLOTS[name];
  if (!type) return { subject: null, path: '', query: {} };
  const open = async (reader: Access): Promise<Subject> =>
    type === 'space' ? openSpace(site, reader, wireId) : (await openOwner(site, reader, type, wireId)).subject;
  await open(access);
  try {
    return { subject: await open(await pluginAccess(site, readsRestricted(plugin))), path: '', query: {} };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export function viewRoutes(site: Site, api: Api<Access>): void {
  const cache = new ViewCache(site);

  api.on('GET plugin/view', async ({ access, input, t, forPage, onReuse }) => {
    const { name } = input;
    const state = site.plugins.active().find(({ plugin }) => plugin.slug === input.plugin_slug_name);
    // A tab may have been open since before the plugin was switched off.
    if (!state || !Object.hasOwn(state.plugin.manifest.views ?? {}, name)) return EMPTY;
    const { plugin } = state;
    const kind = name.startsWith('/') ? 'page' : 'slot';
    const place =
      kind === 'page'
        ? pageAt(state, access, input)
        : await slotAt(site, plugin, access, name as ViewSlot, input.object_id);
    const supervisor = site.plugins.supervisorOf(plugin.slug);
    if (!place || !supervisor) return place ? FAILED : EMPTY;

    const wanted = cache.get(supervisor, { name, language: t.language, ...place });
    const [ms, otherwise] = forPage ? [WAIT_MS[kind], LATE] : [WAIT_MS.call, FAILED];
    const view =
      wanted instanceof Promise ? await Promise.race([wanted, delay(ms, otherwise, { ref: false })]) : wanted;
    // This lets a visitor's page be cached.
    if (view !== LATE) onReuse?.(() => undefined);
    return view;
  });
}
