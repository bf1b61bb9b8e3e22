import { defineUi } from '@askloom/sdk/ui';
import { ProofOfWork } from './proof-of-work';

export default defineUi({ slots: { captcha: ProofOfWork } });
