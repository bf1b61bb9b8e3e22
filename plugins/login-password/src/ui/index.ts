import { defineUi } from '@askloom/sdk/ui';
import { LoginForm } from './login-form';
import { RecoveryForm } from './recovery-form';
import { ResetForm } from './reset-form';
import { SignUpForm } from './sign-up-form';

export default defineUi({
  slots: { login: LoginForm, 'sign-up': SignUpForm, 'account-recovery': RecoveryForm, 'password-reset': ResetForm },
});
