import { localeOf } from '@askloom/sdk/contract';
import { type Html, html, subjectOf, type ViewRequest } from '@askloom/sdk/server';
import { type BountyHost, openBounties } from './bounty';

const PAGE_SIZE = 50;
const LAST_PAGE = 1000;

export async function bountiesPage(
  { path, query, language, t }: ViewRequest,
  host: BountyHost,
): Promise<{ html: Html; description: string } | null> {
  const page = Number(query.page ?? 1);
  if (path !== '/bounties' || !Number.isInteger(page) || page < 1 || page > LAST_PAGE) return null;
  const found = await openBounties(host).find({
    orderBy: 'endsAt',
    limit: PAGE_SIZE + 1,
    offset: (page - 1) * PAGE_SIZE,
  });
  if (page > 1 && found.length === 0) return null;

  const bounties = found.slice(0, PAGE_SIZE).map(({ document }) => document);
  const cards = await host.content.getCards(bounties.map(({ questionId }) => questionId));
  const days = new Intl.DateTimeFormat(localeOf(language), { dateStyle: 'medium', timeZone: 'UTC' });
  const rows = bounties.flatMap(({ questionId, amount, endsAt }) => {
    const card = cards.find(({ id }) => subjectOf('question', id).id === questionId);
    // Everyone gets the same page.
    if (!card || card.space.isRestricted) return [];
    return html`<tr>
      <td><a href="${card.url}">${card.title}</a></td>
      <td>+${amount}</td>
      <td>${days.format(endsAt)}</td>
    </tr>`;
  });

  const description = t('page.description');
  const headings = ['page.question', 'fields.bounty', 'page.ends'].map((key) => html`<th>${t(key)}</th>`);
  const table = html`<p>${description}</p>
    <table>
      <thead>
        <tr>
          ${headings}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>`;
  const hasMore = found.length > PAGE_SIZE;
  const more =
    hasMore && html`<p><a href="${(await host.site()).url}/bounties?page=${page + 1}">${t('page.more')}</a></p>`;
  return { description, html: rows.length > 0 || hasMore ? html`${table}${more}` : html`<p>${t('page.empty')}</p>` };
}
