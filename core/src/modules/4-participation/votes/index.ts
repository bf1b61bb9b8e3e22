export { listVotesBy, loadVotes, votes, voteStatusOf } from './model';
export { setUpVotes } from './routes';
