import type { Reply, ViewCall } from '@askloom/sdk/contract';
import { PluginFailure, type Supervisor } from '../../../host';
import { SECOND } from '../../../kernel/clock';
import { type CacheDefinition, sql } from '../../../kernel/database';
import { Busy, WorkQueues } from '../../../kernel/work-queue';
import type { Site } from '../../1-base/site';
import { sanitizeView } from '../../3-content/posts';

export type View = Reply<'GET plugin/view'>;

export const FAILED: View = { status: 'failed', html: '' };

const USUAL_SECONDS = 60;
/** A view that has failed is not tried again for this long, so that it holds up few pages. */
const FAILED_SECONDS = 5;

const VIEWS: CacheDefinition<{ view: View; expiresAt: number }> = {
  max: 8 * 2 ** 20,
  sizeOf: ({ view }) => 200 + view.html.length,
};

/** Finds nothing. Having run it, a view is dropped from the cache once a post that it may show stops being readable or is retitled. */
const VISIBILITY = sql`SELECT questions.status, space_id, unlisted, title FROM questions JOIN answers ON false
  WHERE false AND EXISTS (SELECT 1 FROM space_grants, comments, field_values)`;

/** The same for a member's names, which change or go with their account. */
const NAMES = sql`SELECT username, display_name, status FROM users WHERE false`;

/** Views as the sanitiser leaves them. One ends with its time, and on this node also when its plugin stores anything. */
export class ViewCache {
  private readonly loading = new Map<string, Promise<View>>();
  private readonly queues = new WorkQueues({ atOnce: 4, maxWaiting: 50, maxWaitMs: SECOND });

  constructor(private readonly site: Site) {}

  get(supervisor: Supervisor, call: ViewCall): View | Promise<View> {
    const { db, clock } = this.site;
    const key = JSON.stringify([supervisor.plugin.hash, supervisor.instance.changes, call]);
    const known = db.cache.get(VIEWS, key);
    if (known && known.expiresAt > clock()) return known.view;
    const loading = this.loading.get(key) ?? this.load(key, supervisor, call).finally(() => this.loading.delete(key));
    this.loading.set(key, loading);
    return loading;
  }

  private async load(key: string, supervisor: Supervisor, call: ViewCall): Promise<View> {
    const { db, clock } = this.site;
    const { permissions = [], views } = supervisor.plugin.manifest;
    const { value: view, keep } = await db.cache.load(async () => {
      if (permissions.some((one) => ['content', 'bot', 'sql'].includes(one))) await db.query(VISIBILITY);
      if (permissions.includes('members')) await db.query(NAMES);
      return this.render(supervisor, call);
    });
    const seconds = view === FAILED ? FAILED_SECONDS : (views?.[call.name]?.cache_seconds ?? USUAL_SECONDS);
    keep(VIEWS, key, { view, expiresAt: clock() + seconds * SECOND });
    return view;
  }

  private async render(supervisor: Supervisor, call: ViewCall): Promise<View> {
    const { slug, manifest } = supervisor.plugin;
    try {
      const result = await this.queues.run(slug, () => supervisor.call('view', call, { label: `view ${call.name}` }));
      if (!result) return { status: 'empty', html: '' };
      const html = sanitizeView(result.html, manifest.classes ?? [], this.site.settings.current.general.site_url);
      return { status: 'shown', html, title: result.title, description: result.description };
    } catch (error) {
      if (error instanceof PluginFailure || error instanceof Busy) return FAILED;
      throw error;
    }
  }
}
