import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { giveAddresses } from '../../2-members/accounts';
import { readAddressLines } from './address-lines';
import { matchAddresses } from './match-addresses';
import { candidatePresenter } from './present-candidates';

export function addressRoutes(site: Site, api: Api): void {
  api.on('POST admin/users/addresses/preview', async ({ input }) => {
    const matches = await matchAddresses(site.db, readAddressLines(input.pasted));
    const present = await candidatePresenter(
      site.db,
      matches.flatMap(({ members, owner }) => (owner ? [...members, owner] : members)),
    );
    return matches.map(({ line, cells, addresses, outcome, members, owner }) => ({
      line,
      name: cells.join(', '),
      email: addresses.join(', '),
      outcome,
      members: members.map(present),
      owner: owner && present(owner),
    }));
  });

  api.on('POST admin/users/addresses', ({ viewer, input }) => {
    const assignments = input.addresses.map(({ user_id: id, email }) => ({ userId: Number(id), email }));
    return giveAddresses(site, viewer.id, assignments, { sendsLinks: input.send_links });
  });
}
