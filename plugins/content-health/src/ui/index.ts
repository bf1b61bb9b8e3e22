import { defineUi } from '@askloom/sdk/ui';
import { ObsoleteDialog, OutdatedDialog, ReassignDialog } from './dialogs';
import { QueuePage } from './queue-page';

export default defineUi({
  pages: { '/upkeep': QueuePage },
  commands: { outdated: OutdatedDialog, reassign: ReassignDialog, obsolete: ObsoleteDialog },
});
