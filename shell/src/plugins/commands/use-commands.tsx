import type { CommandOwner, OfferedCommand } from '@askloom/sdk/contract';
import type { MenuItem } from '@askloom/sdk/ui';
import { type ReactNode, Suspense, useState } from 'react';
import { withEnglish } from '../../runtime/english';
import { lazyPart } from '../../runtime/lazy-part';

const ChosenCommand = lazyPart(async () => (await withEnglish(import('./chosen-command'))).ChosenCommand);

export interface Offer {
  type: CommandOwner;
  /** The wire id. */
  id: string;
  /** Of a post. */
  version?: number;
  commands?: OfferedCommand[];
}

interface Commands {
  items: MenuItem[];
  /** One is being asked about or run. */
  isBusy: boolean;
  /** Goes beside the menu. */
  running: ReactNode;
}

/** Plugins' entries for the menu of a post, a member or a tag. */
export function useCommands({ commands = [], ...subject }: Offer): Commands {
  // It keeps its subject, since the page may move on to another tag or member meanwhile.
  const [chosen, setChosen] = useState<Offer & { command: OfferedCommand }>();
  return {
    items: commands.map((command) => ({ label: command.label, onSelect: () => setChosen({ ...subject, command }) })),
    isBusy: chosen !== undefined,
    running: chosen && (
      <Suspense>
        <ChosenCommand {...chosen} onDone={() => setChosen(undefined)} />
      </Suspense>
    ),
  };
}
