import { externalIdOf, identityFrom } from '@askloom/sdk/connector';
import type { ExternalIdentity } from '@askloom/sdk/server';
import type { Provider } from './providers';
import { below, type Element, textOf } from './xml';

const CLAIMS = 'http://schemas.xmlsoap.org/ws/2005/05/identity/claims';
const MICROSOFT = 'http://schemas.microsoft.com';

/** What Entra, AD FS, Shibboleth and Keycloak send, and what admins tend to type into Okta and Google. The first that is there counts. */
const USUAL = {
  /** Before the NameID, which in Entra is by default an address that can change hands. */
  id: [
    `${MICROSOFT}/identity/claims/objectidentifier`,
    'urn:oasis:names:tc:SAML:attribute:subject-id',
    'urn:oasis:names:tc:SAML:attribute:pairwise-id',
  ],
  /** In place of a transient NameID. */
  spareId: [
    'urn:oid:1.3.6.1.4.1.5923.1.1.1.10',
    'eduPersonTargetedID',
    'urn:oid:1.3.6.1.4.1.5923.1.1.1.6',
    'eduPersonPrincipalName',
  ],
  email: [
    `${CLAIMS}/emailaddress`,
    'urn:oid:0.9.2342.19200300.100.1.3',
    'urn:oid:1.2.840.113549.1.9.1',
    'email',
    'mail',
    'emailAddress',
  ],
  name: [
    `${MICROSOFT}/identity/claims/displayname`,
    'urn:oid:2.16.840.1.113730.3.1.241',
    'displayName',
    'name',
    'urn:oid:2.5.4.3',
    'cn',
  ],
  givenName: [`${CLAIMS}/givenname`, 'urn:oid:2.5.4.42', 'givenName', 'firstName', 'first_name'],
  surname: [`${CLAIMS}/surname`, 'urn:oid:2.5.4.4', 'sn', 'surname', 'lastName', 'last_name'],
  username: ['urn:oid:0.9.2342.19200300.100.1.1', 'uid', 'username'],
  groups: [
    `${MICROSOFT}/ws/2008/06/identity/claims/groups`,
    'http://schemas.xmlsoap.org/claims/Group',
    'urn:oid:1.3.6.1.4.1.5923.1.5.1.1',
    'groups',
    'memberOf',
    'isMemberOf',
  ],
  /** Entra sends this in place of more than 150 groups. */
  withheldGroups: [`${MICROSOFT}/claims/groups.link`],
};

/** Some providers count sessions for each person, so the index alone could be someone else's. */
export const sessionIdOf = (nameId: string, index: string): string => externalIdOf(JSON.stringify([nameId, index]));

const linesOf = (text = ''): string[] => text.split('\n').flatMap((line) => line.trim() || []);

interface Reading {
  identity: ExternalIdentity;
  /** What the admin should know, although the login goes on. */
  warning?: string;
}

export function readIdentity(provider: Provider, assertion: Element): Reading {
  const attributes = below(assertion, 'AttributeStatement', 'Attribute');
  const sent = `The attributes are: ${[...new Set(attributes.map(({ $ }) => $?.Name))].join(', ') || 'none'}`;
  // A provider may repeat an attribute for each of its values, and wrap a value in a NameID.
  const valuesCalled = (name: string): string[] =>
    attributes
      .filter(({ $ }) => [$?.Name, $?.FriendlyName].some((given) => given?.toLowerCase() === name.toLowerCase()))
      .flatMap((attribute) => below(attribute, 'AttributeValue'))
      .flatMap((value) => textOf(below(value, 'NameID')[0] ?? value) || []);
  const valuesOf = (usual: string[], chosen = ''): string[] =>
    (chosen.trim() ? [chosen.trim()] : usual).map(valuesCalled).find((values) => values.length > 0) ?? [];

  const [subject] = below(assertion, 'Subject', 'NameID');
  const nameId = textOf(subject);
  const lastingNameId = subject?.$?.Format?.endsWith(':transient') ? '' : nameId;
  const spareId = provider.id_attribute?.trim() ? undefined : lastingNameId || valuesOf(USUAL.spareId)[0];
  const [id = spareId] = valuesOf(USUAL.id, provider.id_attribute);
  if (!id) throw new Error(`It has no lasting ID. Send a persistent NameID, or set the attribute with the ID. ${sent}`);

  const [email = provider.email_attribute?.trim() ? undefined : lastingNameId] = valuesOf(
    USUAL.email,
    provider.email_attribute,
  );
  const fullName = [USUAL.givenName, USUAL.surname].flatMap((names) => valuesOf(names).slice(0, 1)).join(' ');
  const groups = valuesOf(USUAL.groups, provider.groups_attribute);
  const areWithheld = groups.length === 0 && valuesOf(USUAL.withheldGroups).length > 0;
  const person = {
    id,
    name: valuesOf(USUAL.name, provider.name_attribute)[0] ?? (fullName || undefined),
    username: valuesOf(USUAL.username)[0] ?? (email?.includes('@') ? email : undefined),
    email,
    emailVerified: provider.trust_email,
    groups: areWithheld ? undefined : groups,
  };
  const roles = { admin: linesOf(provider.admin_groups), moderator: linesOf(provider.moderator_groups) };
  const index = below(assertion, 'AuthnStatement')[0]?.$?.SessionIndex;
  // A directory that provisions accounts knows Entra's people by their NameID. An admin who chose another ID does not rely on it.
  const aliases = spareId && spareId !== id ? [externalIdOf(spareId)] : undefined;
  const identity = {
    aliases,
    ...identityFrom(person, roles),
    sessionId: index ? sessionIdOf(nameId, index) : undefined,
  };

  if (areWithheld) {
    const advice = 'Entra does so past 150 groups: have it send only the groups assigned to the application.';
    return {
      identity,
      warning: `It left out the groups of ${identity.email ?? id}, so their role and groups stay as they were. ${advice}`,
    };
  }
  return { identity, warning: identity.email ? undefined : `It sent no email address for ${id}. ${sent}` };
}
