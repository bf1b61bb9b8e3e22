import { keepText, readsRestricted } from '../../../host';
import { chosenLanguage, type Site } from '../../1-base/site';
import { orKept, users } from '../../2-members/accounts';
import { adjust, isEarnedHere } from '../../2-members/reputation';
import { isInReadableSpace, pluginAccess } from '../../3-content/access';
import { loadPosts } from '../../3-content/posts';

export function provideReputation(site: Site): void {
  site.plugins.services.provideWrite('reputation.add', async (change, { plugin, onTrial }) => {
    const { userId, amount, postId } = change;
    // False undoes a batch, so no copy of the plugin's data records a payment that was not made.
    if (onTrial) return () => Promise.resolve(false);
    if (!isEarnedHere(site))
      throw new Error(
        `The user center "${site.plugins.providers.center?.label}" owns reputation, so no plugin can change it`,
      );
    const access = await pluginAccess(site, readsRestricted(plugin));

    return async (tx) => {
      const user = await orKept(tx, await tx.find(users, { id: userId }));
      if (!user || user.status === 'deleted') return false;
      if (postId !== undefined) {
        const post = (await loadPosts(tx, [postId], 'answer')).get(postId);
        if (!post || !isInReadableSpace(access, post)) return false;
      }
      const reason = keepText(plugin, chosenLanguage(site, user), change.reason);
      return adjust(site, tx, { userId: user.id, amount, postId, reason });
    };
  });
}
