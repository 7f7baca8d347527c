// Stands in for `tough-cookie`, which is three quarters of MSW's size. The mock sets no cookies.

export class Cookie {
  static fromJSON = (): undefined => undefined;
}

export class MemoryCookieStore {
  idx = {};
}

export class CookieJar {
  getCookiesSync = (): never[] => [];
  setCookie = (): Promise<void> => Promise.resolve();
}
