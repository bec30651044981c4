/** `undefined` where the text isn't JSON. The parser's own message is left out, since it quotes the text. */
export function parseJson(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}
