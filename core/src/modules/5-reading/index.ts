// Content as one viewer sees it, put together from the layers below.
import type { SetUp } from '../1-base/site';
import type { Access } from '../3-content/access';
import { setUpPluginContent } from './plugin-content';
import { setUpProfiles } from './profiles';
import { setUpSearch } from './search';
import { setUpThreads } from './threads';
import { setUpTimeline } from './timeline';

export const reading: SetUp<Access>[] = [setUpThreads, setUpSearch, setUpTimeline, setUpProfiles, setUpPluginContent];
