import { Archive, Award, Code, FileUp, KeyRound, Languages, LayoutGrid, LockKeyhole, Mail } from 'lucide-react';
import { MailPlus, MessageSquareText, MessagesSquare, Palette, PenLine, Scale, ScrollText, Search } from 'lucide-react';
import { Settings, Shapes, ShieldCheck, Timer, UserPen, Users, UsersRound, Wrench } from 'lucide-react';

/** The admin's pages, each under the name that its path and its strings have. */
export const SECTIONS = {
  content: {
    questions: MessagesSquare,
    answers: MessageSquareText,
    spaces: LayoutGrid,
    write: PenLine,
    import: FileUp,
  },
  people: {
    users: Users,
    groups: UsersRound,
    invitations: MailPlus,
    'settings-users': UserPen,
    privileges: ShieldCheck,
    badges: Award,
  },
  access: { login: KeyRound, security: LockKeyhole, limits: Timer, audit: ScrollText },
  appearance: { themes: Palette, branding: Shapes, interface: Languages, 'css-html': Code },
  site: { general: Settings, smtp: Mail, legal: Scale, seo: Search, backups: Archive, maintenance: Wrench },
};
