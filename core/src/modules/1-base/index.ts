// The site itself, and what any module may write to: settings, texts, mail, the audit log and review items.
import { cutOffMailOnStop, forgetOldBounces } from './mail';
import { type SetUp, setUpSite } from './site';

export const base: SetUp[] = [setUpSite, forgetOldBounces, cutOffMailOnStop];
