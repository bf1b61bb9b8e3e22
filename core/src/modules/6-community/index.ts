// What follows from what members do: review queues, badges and notifications.
import type { SetUp } from '../1-base/site';
import type { Access } from '../3-content/access';
import { setUpBadges } from './badges';
import { setUpNotifications } from './notifications';
import { setUpReview } from './review';

export const community: SetUp<Access>[] = [setUpReview, setUpBadges, setUpNotifications];
