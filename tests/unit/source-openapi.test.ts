import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { readPlaced } from '../support/sources';

const TEXT = { type: 'string' };
const ID = { name: 'id', in: 'path', schema: TEXT };
const body = (schema) => ({ required: true, content: { 'application/json': { schema } } });
const readOperation = (post) => readPlaced(stringify({ openapi: '3.0.3', paths: { '/pets/{id}': { post } } }));

it('names an operation without an id after its route', async () =>
  expect((await readOperation({})).names).toEqual(['post_pets_id']));

it('keeps the body whole where a field has the name of a parameter', async () => {
  const schema = { type: 'object', properties: { id: TEXT } };
  expect((await readOperation({ parameters: [ID], requestBody: body(schema) })).fields).toEqual({
    id: TEXT,
    body: schema,
  });
});

it('leaves out what only responses have', async () => {
  const schema = { properties: { id: { ...TEXT, readOnly: true }, a: TEXT }, required: ['id', 'a'] };
  expect((await readOperation({ requestBody: body(schema) })).tools[0].parameters).toEqual({
    type: 'object',
    properties: { a: TEXT },
    required: ['a'],
  });
});

it('reports a reference to another file, and a header that the client must set', async () => {
  const { problems } = await readOperation({
    parameters: [{ name: 'X-Tenant', in: 'header', required: true }],
    requestBody: body({ properties: { a: { $ref: 'pet.yaml#/Pet' } } }),
  });
  expect(problems).toMatchObject([
    { message: expect.stringContaining('X-Tenant'), unread: false },
    { message: expect.stringContaining('pet.yaml'), unread: true },
  ]);
});

it('says that Swagger 2 is not read', async () =>
  expect((await readPlaced('{"swagger": "2.0", "paths": {}}')).problems[0].message).toContain('swagger2openapi'));
