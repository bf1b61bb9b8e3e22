/** Stands between a page and the network: notes each request, and fails or holds those that a test names. */
export class Traffic {
  /** Requests that left the site. Any of them fails the test. */
  problems = [];
  requests = [];
  /** Origins of the test's own that the browser may go to, such as a login provider's. */
  neighbours = [];
  /** Addresses that match get this reply, or none at all, instead of the site's. */
  faults = new Map();
  /** Requests whose addresses match go into this list, and wait until the test lets them `continue()` or `abort()`. */
  holds = new Map();
  underWay = new Set();

  constructor(
    readonly page,
    readonly session,
    readonly site,
  ) {}

  noteRequests() {
    const { page } = this;
    page.on('request', (request) => {
      this.requests.push(request.url());
      this.underWay.add(request);
    });
    for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => this.underWay.delete(request));
  }

  async watchTraffic() {
    const { session } = this;
    this.noteRequests();
    // A request that is cut off with its document never reports an end.
    session.on('Page.frameNavigated', ({ frame }) => frame.parentId || this.underWay.clear());
    // Puppeteer's own interception reports a request late, when the page may already have been taken for idle.
    session.on('Fetch.requestPaused', (paused) => this.route(paused));
    await Promise.all([session.send('Page.enable'), session.send('Fetch.enable')]);
  }

  private route({ requestId, resourceType, request: { url } }) {
    // The page may have given the request up meanwhile.
    const send = (method, more?) => this.session.send(method, { requestId, ...more }).catch(() => undefined);
    const request = {
      continue: () => send('Fetch.continueRequest'),
      abort: () => send('Fetch.failRequest', { errorReason: 'Failed' }),
    };
    const ruleIn = (rules) => [...rules].find(([pattern]) => pattern.test(url));

    if (![this.site.url, ...this.neighbours].some((start) => url.startsWith(start))) {
      if (resourceType !== 'Image') this.problems.push(`A request left the site: ${url}`);
      return request.abort();
    }
    const [hold, fault] = [ruleIn(this.holds), ruleIn(this.faults)];
    if (hold) return hold[1].push(request);
    if (!fault) return request.continue();
    if (!fault[1]) return request.abort();
    const { status, contentType = 'text/plain', body = '' } = fault[1];
    return send('Fetch.fulfillRequest', {
      responseCode: status,
      responseHeaders: [{ name: 'Content-Type', value: contentType }],
      body: Buffer.from(body).toString('base64'),
    });
  }
}
