export function loadIdna(): { isIdnHostname(hostname: string): true };
