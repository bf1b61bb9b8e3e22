import type { Site } from '../modules/1-base/site';

/** Only a running plugin says whether it is a user center, and these commands start none. So each that could be is named. */
export function centerNotes({ plugins }: Site): string[] {
  return plugins
    .states()
    .filter(({ plugin, enabled }) => enabled && plugin.manifest.login_method === 'redirect')
    .map(
      ({ plugin: { slug } }) =>
        `If ${slug} is a user center that replaces the other ways to log in, passwords are refused all the same. ` +
        `To switch it off: askloom config -w deactivate_plugin,${slug}`,
    );
}
