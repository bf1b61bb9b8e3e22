import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { type Manifest, type PluginType, type Reply, searchesByMeaning, typesOf } from '../contract';
import { AWKWARD_TEXTS, type Checks, type ConformanceHints, wasAccepted } from './conformance-check';
import { eventually } from './eventually';
import type { TestSite } from './site';

const renderChecks = (): Checks => {
  const render = (site: TestSite, content: string): Promise<string> => site.admin.call('POST post/render', { content });
  return {
    'keeps the words of a plain post': async (site) =>
      assert.match(await render(site, 'Plain words here.'), /Plain words here\./),
    'renders awkward text, and the same each time': async (site) => {
      for (const text of AWKWARD_TEXTS) assert.equal(await render(site, text), await render(site, text));
    },
  };
};

// Copied, since under Jest an array from `fetch` is of another realm, and would equal nothing.
const found = async (site: TestSite, q: string): Promise<string[]> =>
  Array.from((await site.admin.call('GET search', { q })).list, (hit) => hit.object.id);

const wordChecks: Checks = {
  'finds a new question and its answer, and not what is absent': async (site) => {
    const asked = await site.admin.attempt('POST question/answer', {
      title: 'About quokkas',
      content: 'A marsupial.',
      tags: [{ slug_name: 'support' }],
      answer_content: 'They eat succulents.',
    });
    if (!wasAccepted(asked, 'no new post is searched for')) return;
    const { question, info } = asked.data as Reply<'POST question/answer'>;
    await eventually(async () =>
      assert.deepEqual([await found(site, 'quokkas'), await found(site, 'succulents')], [[question.id], [info.id]]),
    );
    assert.deepEqual(await found(site, 'xylophonist'), []);
    assert.deepEqual(await found(site, 'succulents -marsupial'), [], 'An excluded word in the question is ignored');
  },
  'finds the posts from before it was enabled': (site) =>
    eventually(async () => assert.notDeepEqual(await found(site, 'reputation'), [])),
};

/** Nothing says what a search by meaning should find, and one that has not been set up finds nothing. */
const searchChecks = (manifest: Manifest): Checks => ({
  ...(searchesByMeaning(manifest) ? {} : wordChecks),
  'takes awkward queries': async (site) => {
    for (const text of [...AWKWARD_TEXTS.filter((query) => query.trim()), '-absent', 'reputation is:answer']) {
      const q = text.slice(0, 200);
      await found(site, q);
      await site.admin.call('GET search/suggestions', { q });
      await site.admin.call('GET question/similar', { title: q });
    }
  },
});

const redirectChecks: Checks = {
  'sends the browser to each provider, and logs nobody in who comes back with a made-up answer': async (site) => {
    const { agent_info: center } = await site.visitor.call('GET user-center/agent');
    const links = (await site.visitor.call('GET connector/info')).map(({ link }) => link);
    if (center) links.push(center.login_redirect_url);
    assert.ok(links.length > 0, 'It offers no provider');
    for (const link of links) {
      const { headers } = await fetch(link, { redirect: 'manual' });
      const state = new URL(headers.get('location') ?? '', site.url).searchParams.get('state');
      assert.doesNotMatch(headers.get('location') ?? '', /\/50x/);
      const callback = link
        .replace('connector/login', 'connector/redirect')
        .replace('login/redirect', 'login/callback');
      const cookie = headers.get('set-cookie')?.split(';')[0] ?? '';
      const back = await fetch(`${callback}?state=${state}&code=made-up`, { headers: { cookie }, redirect: 'manual' });
      assert.match(back.headers.get('location') ?? '', /\/50x/);
    }
  },
};

const credentialsChecks = ({ slug_name: slug }: Manifest, { credentials }: ConformanceHints): Checks => ({
  'refuses empty and made-up credentials': async (site) => {
    const madeUp = Object.fromEntries(Object.keys(credentials ?? {}).map((key) => [key, 'made up']));
    for (const given of [{}, madeUp])
      assert.equal(
        (await site.visitor.attempt('POST connector/credentials', { slug_name: slug, credentials: given })).reason,
        'error.login.refused',
      );
  },
  'logs the same person in to the same account':
    credentials &&
    (async (site) => {
      const logIn = async (): Promise<string> =>
        (await site.visitor.call('POST connector/credentials', { slug_name: slug, credentials })).id;
      assert.equal(await logIn(), await logIn());
    }),
});

const editorChecks = ({ slug_name: slug, slots }: Manifest): Checks => ({
  'offers tools with distinct names, and a dialog for those that insert nothing': async (site) => {
    const tools = (await site.admin.call('GET editor/tools')).filter((tool) => tool.slug_name === slug);
    assert.ok(tools.length > 0, 'It offers no tool');
    assert.equal(new Set(tools.map(({ name }) => name)).size, tools.length);
    for (const tool of tools)
      assert.ok(tool.before ?? tool.after ?? slots?.includes('editor-dialog'), `${tool.name} does nothing`);
  },
});

const captchaChecks = (_: Manifest, { solve }: ConformanceHints): Checks => {
  const attempt = async (site: TestSite, codeFor: (challenge: string) => string | Promise<string>): Promise<number> => {
    const { captcha_id: id, captcha_img: challenge } = await site.visitor.call('GET user/action/record', {
      action: 'email',
    });
    const input = { e_mail: 'nobody@example.org', captcha_id: id, captcha_code: await codeFor(challenge) };
    return (await site.visitor.attempt('POST user/password/reset', input)).code;
  };
  return {
    'refuses wrong codes': async (site) => {
      for (const code of ['wrong', '{}', '😕']) assert.equal(await attempt(site, () => code), 400);
    },
    'accepts the right code': solve && (async (site) => assert.equal(await attempt(site, solve), 200)),
  };
};

const reviewerChecks = (): Checks => ({
  'judges awkward questions': async (site) => {
    const member = await site.addMember();
    for (const content of AWKWARD_TEXTS.filter((text) => text.trim())) {
      const question = { title: content.slice(0, 100), content, tags: [{ slug_name: 'support' }] };
      wasAccepted(await member.attempt('POST question', question), 'a question is not judged');
    }
  },
});

const storageChecks = (): Checks => ({
  'gives back the very bytes of small and large files': async (site) => {
    await site.admin.call('PUT admin/siteinfo/write', { authorized_attachment_extensions: ['bin'] });
    for (const content of [randomBytes(1), randomBytes(1_500_000)]) {
      const reply = await site.admin.upload('POST file', content, { source: 'post_attachment' }, 'a.bin');
      if (!wasAccepted(reply, 'a file is not stored')) continue;
      assert.ok(
        content.equals(Buffer.from(await (await fetch(String(reply.data))).arrayBuffer())),
        'A file came back changed',
      );
    }
  },
});

const BY_TYPE: Record<PluginType, (manifest: Manifest, hints: ConformanceHints) => Checks> = {
  render: renderChecks,
  search: searchChecks,
  connector: (manifest, hints) =>
    manifest.login_method === 'redirect' ? redirectChecks : credentialsChecks(manifest, hints),
  editor: editorChecks,
  captcha: captchaChecks,
  reviewer: reviewerChecks,
  storage: storageChecks,
  // Any plugin may have routes and pages, and has them checked.
  route: () => ({}),
};

export function typeChecks(manifest: Manifest, hints: ConformanceHints): Checks {
  return Object.fromEntries(typesOf(manifest).flatMap((type) => Object.entries(BY_TYPE[type](manifest, hints))));
}
