import { localeOf } from '@askloom/sdk/contract';
import { type Html, html, type ViewRequest } from '@askloom/sdk/server';
import type { Preset } from './calendar';
import { nameMembers } from './contributors';
import type { ReportsHost } from './host';
import { leadersOf } from './leaders';

const PERIODS = ['week', 'month', 'year', 'all'] as const satisfies Preset[];
const USUAL_PERIOD = 'month';
/** As many as fit a phone. */
const COLUMNS = ['score', 'answers'] as const;

export async function leaderboard(
  { path, query, language, t }: ViewRequest,
  host: ReportsHost,
): Promise<{ html: Html; description: string } | null> {
  if (path !== '/leaderboard') return null;
  const period = PERIODS.find((one) => one === query.period) ?? USUAL_PERIOD;
  const tallies = await leadersOf(host, period);
  const leaders = await nameMembers(host, tallies ?? []);
  const numbers = new Intl.NumberFormat(localeOf(language));

  const choices = PERIODS.map((one, index) => {
    const label = t(`span.${one}`);
    const address = one === USUAL_PERIOD ? '/leaderboard' : `/leaderboard?period=${one}`;
    const choice = one === period ? html`<strong>${label}</strong>` : html`<a href="${address}">${label}</a>`;
    return html`${index > 0 && ' · '}${choice}`;
  });
  const rows = leaders.map(
    (leader, index) =>
      html`<tr>
        <td>${index + 1}</td>
        <td><a href="${leader.url}">${leader.name}</a></td>
        ${COLUMNS.map((name) => html`<td>${numbers.format(leader[name])}</td>`)}
      </tr>`,
  );
  const table = html`<table>
    <thead>
      <tr>
        <th>#</th>
        ${['member', ...COLUMNS].map((name) => html`<th>${t(`column.${name}`)}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;

  const description = t('leaderboard.description');
  return {
    description,
    html: html`<p>${description}</p>
      <nav><p>${choices}</p></nav>
      ${rows.length > 0 ? table : html`<p>${tallies ? t('leaderboard.empty') : t('leaderboard.counting')}</p>`}`,
  };
}
