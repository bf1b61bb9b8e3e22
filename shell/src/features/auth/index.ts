export { ActivationFailedPage, ActivationPage, ActivationSuccessPage, InactivePage } from './activation-pages';
export { LoginPage, RecoveryPage, ResetPage, SignUpPage } from './connector-pages';
export { AuthLandingPage, LogoutPage, SuspendedPage } from './session-pages';
