export { presentAgent } from './present';
export { loginRedirects } from './redirects';
export { setUpLogins } from './routes';
export { issueTicket, readTicket, spendTicket } from './tickets';
