import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useReachableUploads } from './uploads';

const COLORS = ['#b4432f', '#9a5b00', '#4d7516', '#0f766e', '#1d66b3', '#5b4fc7', '#973fa8', '#b23a6b'];

/** Few sizes, so that one thumbnail serves most places. Each is twice what it shows, for dense screens. */
const THUMBNAILS = [64, 128, 256];

const Picture = styled.img`
  flex: none;
  border-radius: 25%;
  object-fit: cover;
`;

/** Drawn by CSS, so that the letter is no part of the text around it, or of a button's name. */
const Initial = styled.span<{ $size: number }>`
  display: inline-grid;
  flex: none;
  place-content: center;
  inline-size: ${({ $size }) => $size}px;
  aspect-ratio: 1;
  border-radius: 25%;
  color: #fff;
  font-size: ${({ $size }) => Math.round(0.54 * $size)}px;
  font-weight: 600;
  line-height: 1;

  &::before {
    content: attr(data-initial);
  }
  ${COLORS.map((color, index) => `&:where([data-color='${index}']) { background: ${color}; }`).join('')}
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
  const address = useReachableUploads()((typeof user.avatar === 'string' ? user.avatar : user.avatar_url) ?? '');
  const [broken, setBroken] = useState<string>();
  if (address && address !== broken) {
    return (
      <Picture
        data-part="avatar"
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
  const initial = Array.from(user.display_name)[0]?.toUpperCase();
  return (
    <Initial data-part="avatar" $size={size} data-initial={initial} data-color={hash % COLORS.length} aria-hidden />
  );
}
