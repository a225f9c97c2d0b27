// Runs on the problem's page. Its lines are joined, so each statement ends with a semicolon.
(() => {
  const page = JSON.stringify({ url: location.href, html: document.documentElement.outerHTML });
  const show = (text) => {
    const note = document.createElement('aside');
    note.id = 'judge-result';
    note.textContent = text;
    note.style.cssText = 'position:fixed;top:1em;right:1em;z-index:2147483647;max-width:46em;max-height:90vh;'
      + 'overflow:auto;padding:1em;white-space:pre-wrap;text-align:left;font:13px monospace;color:#eee;background:#222';
    note.onclick = () => note.remove();
    document.getElementById(note.id)?.remove();
    document.body.append(note);
  };
  fetch('ADDRESS', { method: 'POST', body: page })
    .then((answer) => answer.text())
    .then(show, () => show('The judge did not answer. Start `judge listen`; if it is running, drag its bookmark again.'));
})();
