// Runs on the problem's page. Its lines are joined, so each statement ends with a semicolon.
(() => {
  document.getElementById('judge-result')?.remove();
  const html = document.documentElement.outerHTML;
  const note = document.createElement('aside');
  note.id = 'judge-result';
  note.style.cssText = 'position:fixed;top:1em;right:1em;z-index:2147483647;max-width:46em;'
    + 'max-height:90vh;overflow:auto;padding:1em;white-space:pre-wrap;text-align:left;'
    + 'font:13px monospace;color:#eee;background:#222';
  note.onclick = (event) => event.target === note && note.remove();
  document.body.append(note);

  // This needs no connection, so it works in every browser.
  const save = document.createElement('a');
  save.href = URL.createObjectURL(new Blob(['<!DOCTYPE html>\n', html], { type: 'text/html' }));
  save.download = 'problem.html';
  save.textContent = 'save this page';
  save.style.cssText = 'color:#8cf;text-decoration:underline';
  const showWithWayOut = (text) => {
    note.replaceChildren(text, '\n\nOr ', save, ', and run `judge import problem.html`.');
  };

  const permission = 'Chrome and Edge need your permission for this site to reach apps on this '
    + 'device (the local network): allow it in the site settings, left of the address.';
  showWithWayOut('Sending to the judge. If the browser asks for permission, allow it.');
  fetch('ADDRESS', { method: 'POST', body: JSON.stringify({ url: location.href, html }) })
    .then((answer) => answer.text())
    .then((text) => note.replaceChildren(text), () => showWithWayOut([
      'The page could not reach the judge.',
      permission,
      'Safari never allows it.',
      'Otherwise, start `judge listen`; if it is running, drag its bookmark again.',
    ].join('\n- ')));
})();
