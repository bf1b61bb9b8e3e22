import type { CurrentUser, Privilege } from '@askloom/sdk/contract';
import { loadLinked } from '../../pages/questions/linked-page';
import { loadQuestionList } from '../../pages/questions/question-list-page';
import { loadTag } from '../../pages/tags';
import { loadThread } from '../../pages/thread';
import { loadMemberParts } from '../../runtime/lazy-part';
import type { PageLoader } from '../../runtime/page-loader';
import { siteApi } from '../../runtime/site-api';
import { toolsApi } from '../../shared/editor/plugin-tools';
import { notificationStatusApi } from '../../shared/notifications/status';
import { questionsApi } from '../../shared/questions/questions-api';
import type { Endpoint, Reads } from './reads';

type Read = [endpoint: { name: string }, input?: object];

const THREAD_ACTIONS: Privilege[] = ['answer.add', 'answer.invite_someone_to_answer', 'link.url_limit'];

const IN_THREAD: Read[] = [
  [toolsApi.endpoints.tools],
  ...THREAD_ACTIONS.map((action): Read => [siteApi.endpoints.permissions, { action }]),
];

const BESIDE_LIST: Read[] = [[questionsApi.endpoints.followedTags]];

/** A browser shows a page without waiting for these, so no loader has them. Here they save a second render. */
const READS_BY_LOADER = new Map<PageLoader | undefined, Read[]>([
  [loadThread, IN_THREAD],
  [loadQuestionList, BESIDE_LIST],
  [loadTag, BESIDE_LIST],
  [loadLinked, BESIDE_LIST],
]);

/** Loads what a member's page has beyond a visitor's. */
export async function loadForMember(reads: Reads, { status }: CurrentUser, loader?: PageLoader): Promise<void> {
  await loadMemberParts();
  if (status !== 'normal') return;
  const expected: Read[] = [
    [notificationStatusApi.endpoints.notificationStatus],
    ...(READS_BY_LOADER.get(loader) ?? []),
  ];
  await reads.loadBriefly(expected as [Endpoint, unknown][]);
}
