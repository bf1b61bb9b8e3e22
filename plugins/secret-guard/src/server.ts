import { definePlugin, type Host, refuse } from '@askloom/sdk/server';
import { type Format, WELL_KNOWN } from './formats';
import { ownFormat, problemWith } from './own-formats';
import { describeSecretIn, textsIn } from './scan';
import type { Settings } from './settings';

type Types = { settings: Settings };

const compiled = new WeakMap<Settings, Format[]>();

/** Settings that were saved while the plugin was off have not been checked. */
function formatsOf({ settings, log }: Host<Types>): Format[] {
  const known = compiled.get(settings);
  if (known) return known;
  const formats = [...WELL_KNOWN];
  for (const own of settings.patterns) {
    if (problemWith(own.pattern)) log.error(`The pattern “${own.name}” cannot be used, and is skipped`);
    else formats.push(ownFormat(own));
  }
  compiled.set(settings, formats);
  return formats;
}

function guard({ values }: { values: object }, host: Host<Types>): ReturnType<typeof refuse> | undefined {
  for (const [field, text] of textsIn(values)) {
    const message = describeSecretIn(text, formatsOf(host));
    if (message) return refuse(message, field);
  }
  return undefined;
}

export default definePlugin<Types>({
  start: (host) => void formatsOf(host),
  checkSettings: ({ patterns }) =>
    patterns.flatMap(({ pattern }, index) => {
      const message = problemWith(pattern);
      return message ? { field: `patterns.${index}.pattern`, message } : [];
    }),
  guards: { 'post.save': guard, 'tag.save': guard, 'profile.save': guard, 'member.sign_up': guard },
});
