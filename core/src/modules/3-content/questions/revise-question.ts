import type { Tx } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { isCounted } from '../access';
import { announceChange, editedBy, replaceText, type Snapshot, tagIdsOf } from '../posts';
import { countQuestion, replaceTags } from '../tags';
import { titleColumns } from './ask-question';
import { replaceLinks } from './links';
import type { Question } from './model';
import { updateQuestion } from './update-question';

/** Applies an edit to a locked question. The caller has decided that it may be made, and keeps its revision. */
export async function reviseQuestion(
  site: Site,
  tx: Tx,
  question: Question,
  editorId: number,
  snapshot: Snapshot,
  body: Body,
): Promise<void> {
  const { id } = question;
  if (isCounted(question)) await countQuestion(tx, question, -1);
  await replaceTags(tx, id, tagIdsOf(snapshot));
  if (isCounted(question)) await countQuestion(tx, question, 1);

  await replaceText(site, tx, id, body);
  await replaceLinks(site, tx, { postId: id, sourceId: id }, body.markdown);
  await updateQuestion(site, tx, question, {
    ...titleColumns(snapshot.title),
    activeAt: site.clock(),
    ...editedBy(site, editorId, question),
  });
  site.outbox.emit(tx, 'question.edited', { postId: id, actorId: editorId });
  announceChange(site, tx, [id]);
}
