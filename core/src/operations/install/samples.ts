import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import type { Tx } from '../../kernel/database';
import type { Translate } from '../../kernel/languages';
import type { Site } from '../../modules/1-base/site';
import { createAnswer } from '../../modules/3-content/answers';
import { renderBody } from '../../modules/3-content/posts';
import { createQuestion } from '../../modules/3-content/questions';
import { spaces } from '../../modules/3-content/spaces';
import { ensureTag } from '../../modules/3-content/tags';

const SAMPLES = ['tags', 'reputation'];

/** Renders a new site's first threads, which cannot happen in a transaction, and returns how to post them and to name their space. */
export async function prepareSamples(site: Site, t: Translate): Promise<(tx: Tx, authorId: number) => Promise<void>> {
  const description = await renderBody(site, t('sample.support'));
  const threads = await Promise.all(
    SAMPLES.map(async (name) => ({
      title: t(`sample.${name}.title`),
      body: await renderBody(site, t(`sample.${name}.question`)),
      answer: await renderBody(site, t(`sample.${name}.answer`)),
    })),
  );

  return async (tx, authorId) => {
    await tx.update(spaces, { id: DEFAULT_SPACE_ID }, { name: t('sample.space') });
    const tag = await ensureTag(site, tx, authorId, { slug: 'support', name: 'support', description });
    for (const { title, body, answer } of threads) {
      const question = await createQuestion(site, tx, { authorId, title, body, tags: [tag] });
      await createAnswer(site, tx, question, authorId, { body: answer });
    }
  };
}
