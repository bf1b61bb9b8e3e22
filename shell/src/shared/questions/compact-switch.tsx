import { useTranslate } from '@askloom/sdk/ui';
import { Rows4 } from 'lucide-react';
import { type ReactNode, useEffect, useSyncExternalStore } from 'react';
import { useBoot } from '../../runtime/boot';
import { COMPACT_KEY } from '../../runtime/storage';
import { QuietButton } from '../../ui/quiet-button';

const MARK = 'data-compact';

function watchMark(onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  observer.observe(document.documentElement, { attributeFilter: [MARK] });
  return () => observer.disconnect();
}

/** The choice is a mark on the document, made before the first paint, so one cached page serves both kinds of list. */
export function CompactSwitch(): ReactNode {
  const t = useTranslate();
  const { storage } = useBoot();
  const isCompact = useSyncExternalStore(
    watchMark,
    () => document.documentElement.hasAttribute(MARK),
    () => false,
  );
  // Written again, so that it does not lapse while it is in use.
  useEffect(() => void (isCompact && storage.write(COMPACT_KEY, true)), [isCompact, storage]);
  const toggle = (): void => storage.write(COMPACT_KEY, document.documentElement.toggleAttribute(MARK) || undefined);
  return (
    <QuietButton aria-pressed={isCompact} onClick={toggle}>
      <Rows4 size={15} aria-hidden />
      {t('questions.compact')}
    </QuietButton>
  );
}
