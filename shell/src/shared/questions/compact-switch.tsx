import { useTranslate } from '@askloom/sdk/ui';
import { Rows4 } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useBoot } from '../../runtime/boot';
import { COMPACT_KEY } from '../../runtime/storage';
import { QuietButton } from '../../ui/quiet-button';

const MARK = 'data-compact';

/** The choice is a mark on the document, made before the first paint, so one cached page serves both kinds of list. */
export function CompactSwitch(): ReactNode {
  const t = useTranslate();
  const { storage } = useBoot();
  const [isCompact, setCompact] = useState(false);
  const choose = (wanted: boolean): void => {
    document.documentElement.toggleAttribute(MARK, wanted);
    storage.write(COMPACT_KEY, wanted || undefined);
    setCompact(wanted);
  };
  // Written again, so that it does not lapse while it is in use.
  const restore = useEffectEvent(() => choose(document.documentElement.hasAttribute(MARK)));
  useEffect(() => restore(), []);
  return (
    <QuietButton aria-pressed={isCompact} onClick={() => choose(!isCompact)}>
      <Rows4 size={15} aria-hidden />
      {t('questions.compact')}
    </QuietButton>
  );
}
