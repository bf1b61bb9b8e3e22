export { ACCESS_CHECKS, isActivated, isStaff, requireActivated, type Member, type Viewer } from './access';
export { Api, callerOf, type Caller, type Gate } from './api';
export { basePathOf, normalizeSiteUrl, underBasePath } from './base-path';
export { answerHealthy, createExpressApp, immutableFiles } from './express-app';
export { openApiDocument } from './openapi';
export { pageRange, requirePageExists } from './paging';
export { newNonce, sendDocument } from './security';
export { listen, type HttpServer } from './server';
