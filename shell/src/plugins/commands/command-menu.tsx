import { Menu, useTranslate } from '@askloom/sdk/ui';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { type Offer, useCommands } from './use-commands';

/** A menu opens towards the start of the line, where it needs room. */
const AtTheEnd = styled.div`
  margin-inline-start: auto;
`;

/** For something that has no menu but for plugins' commands. */
export function CommandMenu(offer: Offer & { type: 'comment' | 'tag' }): ReactNode {
  const t = useTranslate();
  const { items, isBusy, running } = useCommands(offer);
  return (
    <>
      {items.length > 0 && (
        <AtTheEnd>
          <Menu label={t(`thread.more.${offer.type}`)} items={items} busy={isBusy}>
            <Ellipsis size={18} aria-hidden />
          </Menu>
        </AtTheEnd>
      )}
      {running}
    </>
  );
}
