import { defineUi } from '@askloom/sdk/ui';
import { Guestbook } from './guestbook';

export default defineUi({ pages: { '/guestbook': Guestbook } });
