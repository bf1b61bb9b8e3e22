import type { ReactNode } from 'react';

const COLORS = ['#b4432f', '#9a5b00', '#4d7516', '#0f766e', '#1d66b3', '#5b4fc7', '#973fa8', '#b23a6b'];

/** A member's initial, on a colour that their username decides. It is decoration: put the name beside it. */
export function Avatar({
  user,
  size = 24,
}: {
  user: { username: string; display_name: string };
  size?: number;
}): ReactNode {
  const hash = Array.from(user.username).reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 9973, 0);
  return (
    <svg width={size} height={size} viewBox="0 0 24 24" aria-hidden>
      <rect width="24" height="24" rx="6" fill={COLORS[hash % COLORS.length]} />
      <text x="12" y="16.5" textAnchor="middle" fontSize="13" fontWeight="600" fill="#fff">
        {Array.from(user.display_name)[0]?.toUpperCase()}
      </text>
    </svg>
  );
}
