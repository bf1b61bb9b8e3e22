import { defineUi } from '@askloom/sdk/ui';
import { CodeForm } from './code-form';

export default defineUi({ slots: { login: CodeForm } });
