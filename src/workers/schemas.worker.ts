import { expose } from 'comlink';
import { createValidator } from '../core/schema/validate';
import { respond, type MockRequest, type MockResponse } from '../mock/respond';

const validate = createValidator();

const api = {
  ready: (): void => undefined,
  validate,
  respond: (request: MockRequest): Promise<MockResponse> => respond(request, validate),
};

export type SchemasApi = typeof api;

expose(api);
