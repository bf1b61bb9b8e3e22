import { Menu, useTranslate } from '@askloom/sdk/ui';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Offer, useCommands } from './use-commands';

/** For something that has no menu but for plugins' commands. */
export function CommandMenu(offer: Offer & { type: 'comment' | 'tag' }): ReactNode {
  const t = useTranslate();
  const { items, isBusy, running } = useCommands(offer);
  return (
    <>
      {items.length > 0 && (
        <Menu label={t(`thread.more.${offer.type}`)} items={items} busy={isBusy}>
          <Ellipsis size={18} aria-hidden />
        </Menu>
      )}
      {running}
    </>
  );
}
