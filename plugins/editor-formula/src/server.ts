import { definePlugin } from '@askloom/sdk/server';
import { protectFormulas } from './protect';

export default definePlugin({ render: { prepare: protectFormulas } });
