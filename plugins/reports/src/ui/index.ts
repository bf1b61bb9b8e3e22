import { defineUi } from '@askloom/sdk/ui';
import { ReportsPage } from './reports-page';

export default defineUi({ pages: { '/reports': ReportsPage } });
