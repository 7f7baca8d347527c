import type { BasicFormat } from '../core/formats/wire-format';
import type { Endpoint } from './endpoint';

/** People paste the bare host or the whole endpoint as often as the base. */
function basePathOf({ request, vendor }: BasicFormat, typed: string): string {
  if (request.pathPattern.test(typed)) return typed.replace(request.pathPattern, '');
  const lacksBase = typed === '' || (vendor.sdkAddsBasePath === true && !typed.endsWith(vendor.basePath));
  return lacksBase ? typed + vendor.basePath : typed;
}

export function urlOf(format: BasicFormat, { baseUrl }: Endpoint, path: string): string {
  const url = new URL(baseUrl.trim());
  const [pathname = '', search] = path.split('?');
  url.pathname = basePathOf(format, url.pathname.replace(/\/+$/, '')) + pathname;
  for (const [name, value] of new URLSearchParams(search)) url.searchParams.set(name, value);
  return url.href;
}

/** A vendor's own headers are for its API, and for a proxy in front of that, which is asked for the vendor's models. */
export const wantsOwnHeaders = ({ vendor }: BasicFormat, { baseUrl, model }: Endpoint): boolean =>
  vendor.ownHeaders !== undefined && (vendor.ownsHost(new URL(baseUrl.trim()).host) || vendor.ownsModel(model.trim()));

export function headersFor({ vendor }: BasicFormat, endpoint: Endpoint, withOwn: boolean): Record<string, string> {
  const workspace = endpoint.workspace?.trim();
  const usual = Object.entries({ ...vendor.headers(endpoint.key.trim()), ...vendor.browserHeaders });
  return {
    ...Object.fromEntries(usual.filter(([name]) => withOwn || !vendor.ownHeaders?.includes(name))),
    ...(workspace && vendor.workspaceHeader && { [vendor.workspaceHeader]: workspace }),
  };
}
