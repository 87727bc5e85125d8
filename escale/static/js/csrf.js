// Read at each use, so that a page left open for a week still sends the current token.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
