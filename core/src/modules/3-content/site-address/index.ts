export { FOLLOW_ADDRESS, followAddress, setUpSiteAddress } from './follow-address';
