import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { ARCHIVE_LIMITS, CatalogueEntry, runsOnThisSdk, sendWithRetries } from '@askloom/sdk/contract';
import { Type } from '@sinclair/typebox';
import semver from 'semver';
import { HOUR, SECOND } from '../../../kernel/clock';
import { messageOf, Refusal } from '../../../kernel/errors';
import { fetchOutside } from '../../../kernel/outbound';
import { violationOf } from '../../../kernel/validation';
import type { Site } from '../../1-base/site';

const INDEX_FILE = 'index.json';
const INDEX_LIMITS = { maxBytes: 2 * 1024 * 1024, timeoutMs: 5 * SECOND };
const ARCHIVE_TIMEOUT_MS = 60 * SECOND;

const Index = Type.Object({ plugins: Type.Array(CatalogueEntry) });

async function get(url: string, rules: Parameters<typeof fetchOutside>[1]): Promise<Buffer> {
  const { status, body } = await sendWithRetries(
    (timeoutMs) => fetchOutside({ url }, { ...rules, timeoutMs }),
    rules.timeoutMs,
  );
  if (status !== 200) throw new Error(`The server answered with the status ${status}`);
  return body;
}

/** `trusted` is the address that an admin gave: the archive's own, or its catalogue's. */
export function download(url: string, trusted = url): Promise<Buffer> {
  return get(url, { trusted: [trusted], maxBytes: ARCHIVE_LIMITS.bytes, timeoutMs: ARCHIVE_TIMEOUT_MS }).catch(
    (error: unknown) => {
      throw new Refusal('error.plugin.download_failed', { values: { error: messageOf(error) } });
    },
  );
}

/** A static index of plugins. Without an address it is that of the examples, which are read from disk. */
export class Catalogue {
  private known = { url: '', at: -Infinity, entries: [] as CatalogueEntry[] };

  constructor(
    private readonly site: Site,
    private readonly examplesDir: string,
  ) {}

  get url(): string {
    return this.site.settings.current.plugins.catalogue_url;
  }

  async read(url = this.url): Promise<CatalogueEntry[]> {
    const text = url
      ? await get(url, { ...INDEX_LIMITS, trusted: [url] })
      : await readFile(path.join(this.examplesDir, INDEX_FILE));
    if (!text.toString().trim().startsWith('{')) throw new Error('It is not a JSON index of plugins');
    const index: unknown = JSON.parse(text.toString().trim());
    const violation = violationOf(Index, index);
    if (violation) throw new Error(violation);

    const entries = (index as { plugins: CatalogueEntry[] }).plugins.filter(({ version }) => semver.valid(version));
    this.known = { url, at: this.site.clock(), entries };
    return entries;
  }

  /** The versions on offer that run here, as last read. Another server is never waited for. */
  async offered(): Promise<CatalogueEntry[]> {
    const { url, known } = this;
    if (known.url !== url || this.site.clock() - known.at > HOUR) {
      this.known = { url, at: this.site.clock(), entries: known.url === url ? known.entries : [] };
      const reading = this.read().catch((err: unknown) =>
        this.site.log.warn({ err }, 'Cannot read the plugin catalogue'),
      );
      if (!url) await reading;
    }
    return this.known.entries.filter(({ sdk }) => runsOnThisSdk(sdk));
  }

  /** The newest version of a plugin that runs here, or failing that its newest, to be refused for its range. */
  async fetch(slug: string): Promise<{ archive: Buffer; entry: CatalogueEntry }> {
    const entries = await this.read().catch((error: unknown) => {
      throw new Refusal('error.plugin.download_failed', { values: { error: messageOf(error) } });
    });
    const versions = entries
      .filter((entry) => entry.slug_name === slug)
      .sort((a, b) => semver.rcompare(a.version, b.version));
    const entry = versions.find(({ sdk }) => runsOnThisSdk(sdk)) ?? versions[0];
    if (!entry)
      throw new Refusal('error.plugin.not_found', {
        message: { key: 'error.plugin.not_in_catalogue', values: { slug } },
      });

    const { url } = entry;
    if (!this.url) return { archive: await readFile(path.join(this.examplesDir, url)), entry };
    return {
      archive: await download(URL.canParse(url, this.url) ? new URL(url, this.url).href : url, this.url),
      entry,
    };
  }
}
