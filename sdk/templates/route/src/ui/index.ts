import { defineUi } from '@askloom/sdk/ui';
import { GreetingPage } from './greeting-page';

export default defineUi({ pages: { '/__PATH__': GreetingPage } });
