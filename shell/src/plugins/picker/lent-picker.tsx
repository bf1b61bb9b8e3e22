import { type PickerFieldProps, Skeleton, TranslateContext } from '@askloom/sdk/ui';
import { type ReactNode, Suspense } from 'react';
import { withEnglish } from '../../runtime/english';
import { lazyPart } from '../../runtime/lazy-part';

const Picker = lazyPart(async () => (await withEnglish(import('./picker'))).Picker);

/** Inside a plugin's component, but with the shell's strings. */
export function LentPicker(props: PickerFieldProps): ReactNode {
  return (
    <TranslateContext value={undefined}>
      <Suspense fallback={<Skeleton rows={1} />}>
        <Picker {...props} />
      </Suspense>
    </TranslateContext>
  );
}
