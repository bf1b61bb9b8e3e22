import { Type, type Static } from '@sinclair/typebox';
import { Nullable } from './primitives';

export const Connector = Type.Object({
  name: Type.String({ description: 'Its label' }),
  slug_name: Type.String(),
  icon: Type.String({ description: 'SVG, or ""' }),
  link: Type.String({ description: 'Where a browser starts the login' }),
});
export type Connector = Static<typeof Connector>;

export const NamedLink = Type.Object({
  name: Type.String(),
  label: Type.String(),
  url: Type.String(),
  icon: Type.String(),
});
export type NamedLink = Static<typeof NamedLink>;

/** The site's user center, if it has one. */
export const Agent = Type.Object({
  enabled: Type.Boolean(),
  agent_info: Nullable(
    Type.Object({
      name: Type.String(),
      display_name: Type.String(),
      icon: Type.String(),
      url: Type.String(),
      login_redirect_url: Type.String(),
      sign_up_redirect_url: Type.String(),
      enabled_original_user_system: Type.Boolean(),
      control_center: Type.Array(NamedLink),
      qr_code: Type.Boolean(),
      app: Type.String({ description: 'The app inside which visitors are logged in unasked, or ""' }),
      user_status_agent_enabled: Type.Boolean(),
      user_role_agent_enabled: Type.Boolean(),
      rank_agent_enabled: Type.Boolean(),
    }),
  ),
});
export type Agent = Static<typeof Agent>;
