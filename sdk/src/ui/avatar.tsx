import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';

const COLORS = ['#b4432f', '#9a5b00', '#4d7516', '#0f766e', '#1d66b3', '#5b4fc7', '#973fa8', '#b23a6b'];

/** Few sizes, so that one thumbnail serves most places. Each is twice what it shows, for dense screens. */
const THUMBNAILS = [64, 128, 256];

const Picture = styled.img`
  flex: none;
  border-radius: 25%;
  object-fit: cover;
`;

/** The site's own uploads and Gravatar both take `?s=`. A provider's address may be signed, and is left alone. */
function sized(address: string, size: number): string {
  const side = THUMBNAILS.find((one) => one >= 2 * size);
  return side && /\/(uploads\/avatar\/[\w.]+|[0-9a-f]{64})$/.test(address) ? `${address}?s=${side}` : address;
}

interface AvatarProps {
  user: { username: string; display_name: string; avatar?: string | object; avatar_url?: string };
  size?: number;
}

/** A member's picture, or their initial on a colour that their username decides. It is decoration: put the name beside it. */
export function Avatar({ user, size = 24 }: AvatarProps): ReactNode {
  const address = typeof user.avatar === 'string' ? user.avatar : user.avatar_url;
  const [broken, setBroken] = useState<string>();
  if (address && address !== broken) {
    return (
      <Picture
        src={sized(address, size)}
        width={size}
        height={size}
        alt=""
        loading="lazy"
        onError={() => setBroken(address)}
      />
    );
  }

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
