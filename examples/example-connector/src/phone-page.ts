/** The state is of letters, digits, `_` and `-`, as the route's schema demands. The form goes to the site's callback. */
export function phonePage(state: string): string {
  return `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>Staff directory</title>
<h1>Confirm the login</h1>
<p>Go on only if you asked for it yourself, on a screen in front of you.</p>
<form action="../../user-center/login/callback">
  <input type="hidden" name="state" value="${state}">
  <p><label for="code">Personal code</label> <input id="code" name="code" type="password" required autofocus></p>
  <button>Confirm</button>
</form>
</html>`;
}
