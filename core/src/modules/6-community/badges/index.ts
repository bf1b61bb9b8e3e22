export { badgeAwards } from './awards';
export { activeBadges, BADGES, presentBadge, type BadgeRule } from './rules';
export { setUpBadges } from './routes';
export { shareVisits } from './share-visits';
