import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import { insertAll } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { createGroup, findGroupByHandle, groupMembers } from '../../modules/2-members/groups';
import { createSpace } from '../../modules/3-content/manage-spaces';
import { spaces } from '../../modules/3-content/spaces';
import type { ImportBatch } from '../import';

/** A restricted space, and the one group that may read it. */
interface Team {
  spaceId: number;
  groupId: number;
}

/** Makes those of `seed-1`, `seed-2` and so on that the site lacks. */
export async function ensureTeams(site: Site, count: number): Promise<Team[]> {
  const teams: Team[] = [];
  for (let number = 1; number <= count; number += 1) {
    const [slug, name] = [`seed-${number}`, `Generated team ${number}`];
    const team = await site.db.write(async (tx) => {
      const groupId =
        (await findGroupByHandle(tx, slug))?.id ?? (await createGroup(site, tx, null, { name, handle: slug }));
      const grants = [{ groupId, level: 'ask' as const }];
      const spaceId =
        (await tx.find(spaces, { slug }))?.id ?? (await createSpace(site, tx, null, { slug, name, grants }));
      return { groupId, spaceId };
    });
    teams.push(team);
  }
  return teams;
}

/** Deals a batch's questions out to the default space and the teams' in turn. Whoever wrote in a thread joins its team. */
export function dealOut(batch: ImportBatch, teams: Team[], firstNumber: number): ImportBatch {
  const groupOfThread = new Map<number, number>();
  for (const [index, question] of batch.questions.entries()) {
    const team = teams[((firstNumber + index) % (teams.length + 1)) - 1];
    question.spaceId = team?.spaceId ?? DEFAULT_SPACE_ID;
    if (team) groupOfThread.set(question.id, team.groupId);
  }
  const posts = [
    ...batch.questions.map(({ id, authorId }) => ({ questionId: id, authorId })),
    ...(batch.rows.answers ?? []),
  ];
  const members = (posts as { questionId: number; authorId: number }[]).flatMap(({ questionId, authorId: userId }) => {
    const groupId = groupOfThread.get(questionId);
    return groupId ? { groupId, userId } : [];
  });
  batch.after.push((tx) => insertAll(tx, groupMembers, members, { skipDuplicates: true }));
  return batch;
}
