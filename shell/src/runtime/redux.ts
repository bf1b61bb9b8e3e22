// All that components take from Redux. The server's build has `app/server/redux.ts` in place of this file.
export { createApi } from '@reduxjs/toolkit/query/react';
export { useDispatch, useSelector } from 'react-redux';
