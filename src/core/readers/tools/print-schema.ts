import { code } from '../../words';

const LINES: [sign: RegExp, line: string][] = [
  [/["']valibot["']|\bv\.object\(/, 'console.log(JSON.stringify(toJsonSchema(schema))) // @valibot/to-json-schema'],
  [/typebox["']|\bType\.Object\(/, 'console.log(JSON.stringify(schema))'],
  [/["']arktype["']/, 'console.log(JSON.stringify(schema.toJsonSchema()))'],
  [/\bSchema\.Struct\(/, 'console.log(JSON.stringify(JSONSchema.make(schema)))'],
  [/\bz\.\w|["']zod\b|[tT]ool\(\{|registerTool\(/, 'console.log(JSON.stringify(z.toJSONSchema(schema)))'],
  [
    /^[ \t]*(?:async def|def|from [\w.]+ import) |\(BaseModel\)/m,
    'print(json.dumps(pydantic.TypeAdapter(YourType).json_schema()))',
  ],
  [/\btype \w+ struct\b/, 'json.NewEncoder(os.Stdout).Encode(jsonschema.Reflect(&YourType{})) // invopop/jsonschema'],
  [/#\[derive\(/, 'println!("{}", serde_json::to_string(&schemars::schema_for!(YourType))?);'],
  [/\{ get;/, 'Console.WriteLine(JsonSerializerOptions.Default.GetJsonSchemaAsNode(typeof(YourType)));'],
  [/\binterface \w+ |\btype \w+ = /, 'npx ts-json-schema-generator --path your-file.ts --type YourType'],
];

/** A sentence with the line that prints the JSON Schema of the source in `text`. It is empty if that is not source. */
export function howToPrintSchema(text: string): string {
  const line = LINES.find(([sign]) => sign.test(text))?.[1];
  return line ? ` You can paste the JSON Schema that this line prints: ${code(line)}` : '';
}
