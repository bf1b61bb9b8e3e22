import { definePlugin, html } from '@askloom/sdk/server';

export default definePlugin({
  views: {
    // Everyone gets the same result, crawlers too. `html` escapes each value.
    '/__PATH__': async ({ t }, host) => {
      const members = await host.members.find({ orderBy: 'reputation', limit: 10 });
      const rows = members.map(({ url, displayName }) => html`<li><a href="${url}">${displayName}</a></li>`);
      return html`<h1>${t('title')}</h1>
        <ol>
          ${rows}
        </ol>`;
    },
  },
});
