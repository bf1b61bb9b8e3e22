export { badgeAwards } from './awards';
export { setUpBadges } from './routes';
export { activeBadges, type BadgeRule, BADGES, presentBadge } from './rules';
export { shareVisits } from './share-visits';
