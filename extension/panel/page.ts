import * as vscode from 'vscode';

/** No inline script or style, and nothing from the network. */
function pageHtml(webview: vscode.Webview, root: vscode.Uri): string {
  const asset = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(root, 'dist', name)).toString();
  const nonce = crypto.randomUUID();
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>MixLens</title>
<link rel="stylesheet" href="${asset('webview.css')}">
</head>
<body><main></main><script nonce="${nonce}" src="${asset('webview.js')}"></script></body>
</html>`;
}

export function showPage(panel: vscode.WebviewPanel, root: vscode.Uri): void {
  panel.iconPath = vscode.Uri.joinPath(root, 'media', 'icon.png');
  panel.webview.options = { enableScripts: true, localResourceRoots: [vscode.Uri.joinPath(root, 'dist')] };
  panel.webview.html = pageHtml(panel.webview, root);
}
