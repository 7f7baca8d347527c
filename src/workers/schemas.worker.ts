import { expose } from 'comlink';
import type { NamedCall, RequestText } from '../core/loop/steps';
import type { Format } from '../core/model/tool';
import { createValidator } from '../core/schema/validate';
import { obstaclesIn } from '../mock/obstacles';
import { proposeCalls } from '../mock/propose';
import { respond, type MockRequest, type MockResponse } from '../mock/respond';

const validate = createValidator();

const api = {
  ready: (): void => undefined,
  validate,
  obstaclesIn,
  respond: (request: MockRequest): Promise<MockResponse> => respond(request, validate),
  proposeCalls: (format: Format, request: RequestText): Promise<NamedCall[]> => proposeCalls(format, request, validate),
};

export type SchemasApi = typeof api;

expose(api);
