import { defineUi } from '@askloom/sdk/ui';
import { OfferDialog } from './offer-dialog';

export default defineUi({ commands: { offer: OfferDialog } });
