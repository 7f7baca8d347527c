import { readTools } from '../../src/core/readers/tools/read-tools';

/** The tools in a text, and each problem with the text that it points at. */
export async function readPlaced(text) {
  const { tools, problems } = await readTools(text);
  return {
    tools,
    names: tools.map(({ name }) => name),
    fields: tools[0]?.parameters.properties,
    problems,
    places: problems.map(({ span }) => text.slice(span?.start, span?.end)),
  };
}
