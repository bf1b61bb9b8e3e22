import { definePlugin } from '@askloom/sdk/server';
import { renderMarkdown } from './markdown';

export default definePlugin({ render: { parse: renderMarkdown } });
