import type { Path } from '../json/path';
import type { JsonObject } from '../json/value';
import type { ProviderError } from '../model/problem';
import type { StrictSubset } from '../schema/subset';
import type { ModelTable } from './models';

export interface ModelPage {
  ids: string[];
  /** The query string that asks for the next page. */
  next?: string;
}

/** How a vendor's counts relate to a plain estimate, as fitted to the usage in recorded replies. */
export interface TokenCosts {
  textFactor: number;
  toolFactor: number;
  /** The form in which the model is shown its tools. */
  toolsAs: 'json' | 'typescript';
}

/** What the formats of one company share. */
export interface Vendor {
  name: string;
  /** The hosted API is at `https://<host><basePath>`, and a request's path goes on from there. */
  host: string;
  basePath: string;
  keyVariable: string;
  /** The base URL for a shell, honouring the same variable as the official SDK. */
  shellBaseUrl: string;
  /** What its strict mode takes. */
  subset: StrictSubset;
  /** The shape of an answer has no `strict` to turn off. */
  isOutputAlwaysStrict?: boolean;
  models: ModelTable;
  tokenCosts?: TokenCosts;
  ownsHost(host: string): boolean;
  ownsModel(model: string): boolean;
  headers(key: string): Record<string, string>;
  /** Headers that only a request from a web page needs. */
  browserHeaders: Record<string, string>;
  /** The names of those headers that a server which only imitates the API neither needs nor may allow. */
  ownHeaders?: readonly string[];
  /** The header that names the workspace, for a key that is not tied to one. */
  workspaceHeader?: string;
  /** Gateways and local servers offer its formats too. */
  isImitated?: boolean;
  /** What someone should know before they send it a request from a web page. */
  browserAdvice?: string;
  /** Its SDK puts `basePath` after any base URL, so servers publish their address without it. */
  sdkAddsBasePath?: boolean;
  readModels(body: JsonObject): ModelPage;
  printPath(path: Path): string;
  writeError(error: ProviderError): JsonObject;
  /** Whether an error body has this vendor's envelope, and no other's. */
  ownsError(body: JsonObject): boolean;
}
