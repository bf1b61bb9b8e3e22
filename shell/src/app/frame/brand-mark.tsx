import { PHONE, useReachableUploads, useSiteInfo } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Logo } from '../../ui/logo';

const Picture = styled.picture`
  display: contents;

  img {
    max-inline-size: min(200px, 100%);
    block-size: 32px;
    object-fit: contain;
  }
`;

/** The admin's logo in place of the name, or else the name beside the square icon or the stock one. */
export function BrandMark(): ReactNode {
  const {
    general,
    branding: { logo, mobile_logo: mobileLogo, square_icon: squareIcon },
  } = useSiteInfo();
  const reachable = useReachableUploads();
  const wide = logo || mobileLogo;
  const image = wide || squareIcon;
  return (
    <>
      {image ? (
        <Picture>
          {mobileLogo && <source media={PHONE.replace('@media ', '')} srcSet={reachable(mobileLogo)} />}
          <img src={reachable(image)} alt={wide ? general.name : ''} />
        </Picture>
      ) : (
        <Logo />
      )}
      {!wide && <span dir="auto">{general.name}</span>}
    </>
  );
}
