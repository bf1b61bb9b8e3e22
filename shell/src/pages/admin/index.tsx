import { type ComponentType, createElement, type ReactNode } from 'react';
import { useParams } from '../../runtime/route';
import { ErrorPage } from '../../ui/error-page';
import { AuditPage } from './audit-page';
import { BadgesPage } from './badges-page';
import { AnswersPage, QuestionsPage } from './content-pages';
import { DashboardPage } from './dashboard/dashboard-page';
import { GroupPage } from './groups/group-page';
import { GroupsPage } from './groups/groups-page';
import { ImportPage } from './import/import-page';
import { InvitesPage } from './invites/invites-page';
import { AddPluginsPage } from './plugins/add-page';
import { PluginPage } from './plugins/plugin-page';
import { PluginsPage } from './plugins/plugins-page';
import { BackupsPage } from './settings/backups-page';
import { BrandingPage } from './settings/branding-page';
import { CustomCodePage } from './settings/custom-code-page';
import { GeneralPage } from './settings/general-page';
import { InterfacePage } from './settings/interface-page';
import { LegalSettingsPage } from './settings/legal-page';
import { SecurityPage } from './settings/security-page';
import { LimitsPage } from './settings/limits-page';
import { LoginSettingsPage } from './settings/login-page';
import { MaintenancePage } from './settings/maintenance-page';
import { MemberRulesPage } from './settings/members-page';
import { PrivilegesPage } from './settings/privileges-page';
import { SeoPage } from './settings/seo-page';
import { SmtpPage } from './settings/smtp-page';
import { ThemesPage } from './settings/themes-page';
import { WritePage } from './settings/write-page';
import { SpacePage } from './spaces/space-page';
import { SpacesPage } from './spaces/spaces-page';
import { UserPage } from './users/user-page';
import { UsersPage } from './users/users-page';

/** By their paths under `/admin`. The router has one route for all, so that only admins load this list. */
export const ADMIN_PAGES = new Map<string, ComponentType>(
  Object.entries({
    dashboard: DashboardPage,
    users: UsersPage,
    'users/:id': UserPage,
    groups: GroupsPage,
    'groups/:id': GroupPage,
    invitations: InvitesPage,
    spaces: SpacesPage,
    'spaces/:id': SpacePage,
    questions: QuestionsPage,
    answers: AnswersPage,
    themes: ThemesPage,
    'css-html': CustomCodePage,
    interface: InterfacePage,
    branding: BrandingPage,
    legal: LegalSettingsPage,
    maintenance: MaintenancePage,
    backups: BackupsPage,
    import: ImportPage,
    badges: BadgesPage,
    audit: AuditPage,
    general: GeneralPage,
    login: LoginSettingsPage,
    security: SecurityPage,
    'settings-users': MemberRulesPage,
    limits: LimitsPage,
    write: WritePage,
    seo: SeoPage,
    smtp: SmtpPage,
    privileges: PrivilegesPage,
    'installed-plugins': PluginsPage,
    'installed-plugins/add': AddPluginsPage,
  }),
);

export function AdminPage(): ReactNode {
  const { slug = 'dashboard', id } = useParams();
  const paths = id === undefined ? [slug] : [`${slug}/${id}`, `${slug}/:id`];
  const page = paths.map((path) => ADMIN_PAGES.get(path.toLowerCase())).find(Boolean);
  if (page) return createElement(page);
  return id === undefined ? <PluginPage /> : <ErrorPage status={404} />;
}
