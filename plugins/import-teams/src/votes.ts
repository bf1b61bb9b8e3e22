// The fields of posts2votes.json are known only from the table behind it. A post keeps its score whatever is found here.
import type { ArchiveRecord } from '@askloom/sdk/server';
import type { TeamsExport } from './export';
import type { Survey } from './survey';

/** Each by its number and its names. An acceptance is on the question too. */
const TYPES = {
  acceptance: ['1', 'acceptedbyoriginator'],
  up: ['2', 'upmod', 'upvote'],
  down: ['3', 'downmod', 'downvote'],
  bookmark: ['5', 'favorite', 'bookmark'],
};

export async function* votes(data: TeamsExport, { userIds }: Survey): AsyncGenerator<ArchiveRecord> {
  const { findings } = data;
  for await (const row of data.rows('posts2votes')) {
    const word = row.word('voteTypeId') ?? row.word('voteType') ?? '';
    const [type] = Object.entries(TYPES).find(([, words]) => words.includes(word)) ?? [];
    const member = row.id('userId');
    if (type === 'acceptance') continue;
    if (row.has('deletionDate')) findings.skip('votes that were withdrawn');
    else if (!type) {
      findings.skip('votes of unknown types');
      findings.list('Votes of these types were left out', row.text('voteTypeId') ?? row.text('voteType') ?? '(none)');
    } else if (!member || !userIds.has(member))
      findings.skip('votes without a known member, which still count in scores');
    else {
      const vote = { post: row.id('postId') ?? 0, member, created_at: row.time('creationDate') };
      yield type === 'bookmark' ? { type, ...vote } : { type: 'vote', ...vote, value: type === 'up' ? 1 : -1 };
    }
  }
}
