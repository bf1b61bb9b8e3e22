import type { ArticleDetail } from '@askloom/sdk/contract';
import { Button, Muted, Stack, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { SidebarBox } from '../../shared/questions/sidebar-box';
import { EditorsDialog } from './lazy-forms';
import { NamedPeople } from './named-people';

export function EditorsBox({ id, article }: { id: string; article: ArticleDetail }): ReactNode {
  const t = useTranslate();
  const [isChoosing, setIsChoosing] = useState(false);
  const { editors, lapsed_editors: lapsed, editor_groups: groups, can_choose_editors: canChoose } = article;
  const isEmpty = editors.length + groups.length === 0;
  if (isEmpty && !canChoose) return null;

  return (
    <SidebarBox title={t('thread.editors.heading')}>
      <Stack $gap={2}>
        <NamedPeople people={editors} groups={groups} />
        {isEmpty && <Muted>{t('thread.editors.none')}</Muted>}
        {lapsed.length > 0 && (
          <Muted>{t('thread.editors.lapsed', { names: lapsed.map((user) => user.display_name).join(', ') })}</Muted>
        )}
        {canChoose && <Button onClick={() => setIsChoosing(true)}>{t('thread.editors.choose')}</Button>}
      </Stack>
      {isChoosing && <EditorsDialog id={id} article={article} onClose={() => setIsChoosing(false)} />}
    </SidebarBox>
  );
}
