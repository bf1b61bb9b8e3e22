export { changeVote } from './change-vote';
export { listVotesBy, loadVotes, type Vote, votes, voteStatusOf } from './model';
export { setUpVotes } from './routes';
