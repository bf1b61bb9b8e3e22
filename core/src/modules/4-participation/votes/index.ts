export { changeVote } from './cast-vote';
export { listVotesBy, loadVotes, votes, voteStatusOf, type Vote } from './model';
export { setUpVotes } from './routes';
export { answerTarget, questionTarget } from './targets';
