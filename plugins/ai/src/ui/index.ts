import { defineUi } from '@askloom/sdk/ui';
import { StatusPanel } from './status-panel';
import { SearchSummary } from './summary';

export default defineUi({ slots: { search: SearchSummary, admin: StatusPanel } });
