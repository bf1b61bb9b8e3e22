import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { type Envelope, type GuardAction, LIMITS, type Manifest, type Range } from '../contract';
import { AWKWARD_TEXTS, type Checks, describeReply, isRefusedByPlugin } from './conformance-check';
import { newTag, newThread, unhindered, uniqueWord } from './conformance-subjects';
import { ADMIN, type TestSite } from './site';

type Attempt = () => Promise<Envelope>;

/** Each is made to fit a limit, since the site refuses what does not before it asks a guard. */
const TEXTS = ['An ordinary text', ...AWKWARD_TEXTS.filter((text) => text.trim())].map(
  (text) =>
    ({ max }: Range): string =>
      `${[...text].slice(0, max - 10).join('')} ${uniqueWord()}`,
);

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

/** Each sets a scene, and gives the requests that take that action in it. */
const ATTEMPTS: Record<GuardAction, (site: TestSite) => Promise<Attempt[]>> = {
  async 'post.save'(site) {
    const member = await site.addMember();
    const thread = await newThread(site, member);
    const { id } = thread.question;
    return TEXTS.flatMap((text) => {
      const texts = (): object => ({
        title: text(LIMITS.title),
        content: text(LIMITS.questionBody),
        original_text: text(LIMITS.comment),
      });
      return [
        () => member.attempt('POST question', { ...texts(), tags: [{ slug_name: 'support' }] }),
        () => site.admin.attempt('POST answer', { ...texts(), question_id: id }),
        () => member.attempt('POST comment', { ...texts(), object_id: id }),
        ...Object.values(thread).map(
          ({ edit: [call, input] }) =>
            () =>
              member.attempt(call, { ...input, ...texts() }),
        ),
      ];
    });
  },

  async 'post.vote'(site) {
    const { question, answer, comment } = await newThread(site, await site.addMember());
    const vote = (call: 'POST vote/up' | 'POST vote/down', id: string): Attempt[] =>
      [false, true].map((cancels) => () => site.admin.attempt(call, { object_id: id, is_cancel: cancels }));
    return [
      ...[question, answer, comment].flatMap(({ id }) => vote('POST vote/up', id)),
      ...[question, answer].flatMap(({ id }) => vote('POST vote/down', id)),
    ];
  },

  async 'tag.save'(site) {
    const [call, input] = (await newTag(site)).edit;
    return TEXTS.flatMap((text) => {
      const texts = (): object => ({ display_name: text(LIMITS.tagName), original_text: text(LIMITS.questionBody) });
      return [
        () => site.admin.attempt('POST tag', { ...texts(), slug_name: uniqueWord() }),
        () => site.admin.attempt(call, { ...input, ...texts() }),
      ];
    });
  },

  async 'profile.save'(site) {
    const member = await site.addMember();
    const inputs = TEXTS.map((text) => ({
      display_name: text(LIMITS.name),
      bio: text(LIMITS.bio),
      location: text(LIMITS.location),
    }));
    return [...inputs, { bio: '', location: '' }].map((input) => () => member.attempt('PUT user/info', input));
  },

  'member.sign_up': ({ visitor }) =>
    Promise.resolve(
      TEXTS.map((text) => () => {
        const input = { name: text(LIMITS.name), e_mail: `${uniqueWord()}+tag@example.org`, pass: ADMIN.password };
        return visitor.attempt('POST user/register/email', input);
      }),
    ),

  async 'file.upload'(site) {
    await site.admin.call('PUT admin/siteinfo/write', { authorized_attachment_extensions: ['bin'] });
    const member = await site.addMember();
    const files: [source: string, name: string, content: Buffer][] = [
      ['post', 'picture.png', Buffer.from(PIXEL, 'base64')],
      ['avatar', '中文 😕 (1).png', Buffer.from(PIXEL, 'base64')],
      ['post_attachment', 'a.b.bin', randomBytes(1)],
      ['post_attachment', 'large.bin', randomBytes(1_500_000)],
    ];
    return files.map(
      ([source, name, content]) =>
        () =>
          member.upload('POST file', content, { source }, name),
    );
  },
};

async function tryAction(site: TestSite, manifest: Manifest, action: GuardAction): Promise<void> {
  const replies: Envelope[] = [];
  for (const attempt of await unhindered(site, manifest, () => ATTEMPTS[action](site))) replies.push(await attempt());

  const failed = replies.find(({ code }) => code >= 500);
  if (failed) {
    const plugins = await site.admin.call('GET admin/plugins', {});
    const error = plugins.find(({ slug_name: slug }) => slug === manifest.slug_name)?.last_error;
    assert.fail(`The action failed with ${describeReply(failed)} ${error}`);
  }
  assert.ok(
    replies.some((reply) => reply.code === 200 || isRefusedByPlugin(reply)),
    `The site refused every request before the guard was asked. ${replies.map(describeReply)[0]}`,
  );
}

/** One check an action. */
export function guardChecks(manifest: Manifest): Checks {
  return Object.fromEntries(
    (manifest.guards ?? []).map((action) => [
      `guards ${action} against ordinary and awkward input`,
      (site: TestSite) => tryAction(site, manifest, action),
    ]),
  );
}
