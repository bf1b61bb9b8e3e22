import { FORMATS } from '@askloom/sdk/contract';
import { Command, InvalidArgumentError, Option } from 'commander';
import { normalizeSiteUrl } from '../kernel/http';

export interface SiteOptions {
  data: string;
  plugin?: string[];
}

/** A command with the options that every one takes. */
export function siteCommand(name: string): Command {
  return new Command(name)
    .addOption(new Option('--data <dir>', 'the data folder').env('ASKLOOM_DATA').default('./data'))
    .option('--plugin <dir>', 'also load the built plugin in this folder; repeatable', (dir, dirs: string[] = []) => [
      ...dirs,
      dir,
    ]);
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (!(value >= min && value <= max))
      throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
    return value;
  };
}

/** People leave the scheme off. */
export function siteAddress(typed: string): string {
  const address = typed.includes('://') ? typed : `https://${typed.trim()}`;
  if (!FORMATS['site-url'](address))
    throw new InvalidArgumentError('It must be the address of a site, such as https://example.org.');
  return normalizeSiteUrl(address);
}
