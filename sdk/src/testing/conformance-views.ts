import assert from 'node:assert/strict';
import { type Manifest, type Reply, VIEW_SLOTS, type ViewSlot } from '../contract';
import { AWKWARD_TEXTS, type Checks, type ConformanceHints } from './conformance-check';
import { newSamples, unhindered } from './conformance-subjects';
import { eventually } from './eventually';
import type { TestSite } from './site';

async function render(
  { admin }: TestSite,
  slug: string,
  input: { name: string; object_id?: string; address?: string },
): Promise<Reply<'GET plugin/view'>> {
  const view = await admin.call('GET plugin/view', { plugin_slug_name: slug, ...input });
  if (view.status === 'shown' || view.status === 'empty') return view;
  const plugin = (await admin.call('GET admin/plugins', {})).find((one) => one.slug_name === slug);
  assert.fail(`The view ${input.address ?? input.name} failed. ${plugin?.last_error}`);
}

async function subjectIdFor(site: TestSite, manifest: Manifest, slot: ViewSlot): Promise<string | undefined> {
  const type = VIEW_SLOTS[slot];
  if (type === 'space') return (await site.admin.call('GET spaces'))[0]?.slug;
  return type ? (await unhindered(site, manifest, () => newSamples(site, type)))[type]?.id : undefined;
}

async function assertPageRenders(site: TestSite, manifest: Manifest, name: string, address: string): Promise<void> {
  const slug = manifest.slug_name;
  const { status, html } = await render(site, slug, { name, address });
  assert.ok(status === 'shown', `The view makes ${address} a 404. Name an address of it in the hint "addresses"`);

  const awkward = encodeURIComponent(AWKWARD_TEXTS.join().slice(0, 60));
  for (const rest of [`/${awkward}`, `?page=${awkward}&q=`]) await render(site, slug, { name, address: name + rest });

  // A first HTML is a visitor's. A view that is slow gets into it once it has been cached.
  if (manifest.pages?.find(({ path }) => path === name)?.access) return;
  await eventually(async () => {
    const { html: latest } = await render(site, slug, { name, address });
    const page = await (await fetch(site.url + address)).text();
    assert.ok(page.includes(html) || page.includes(latest), `The first HTML of ${address} lacks the view`);
  }, 3000);
}

/** One check a view. */
export function viewChecks(manifest: Manifest, { addresses = {} }: ConformanceHints): Checks {
  const checks = Object.keys(manifest.views ?? {}).map((name) => [
    `renders its view ${name}`,
    async (site: TestSite) => {
      if (name.startsWith('/')) return assertPageRenders(site, manifest, name, addresses[name] ?? name);
      await render(site, manifest.slug_name, { name, object_id: await subjectIdFor(site, manifest, name as ViewSlot) });
    },
  ]);
  return Object.fromEntries(checks) as Checks;
}
