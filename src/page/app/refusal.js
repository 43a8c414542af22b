// A question that the library would not answer.

export class Refusal extends Error {
  /**
   * @param {string} field The field at fault, or "" if there is none.
   * @param {string} message
   */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/**
 * @param {string} text
 * @returns {any} The answer. A refusal is thrown.
 */
export function readAnswer(text) {
  const answer = JSON.parse(text);
  if (answer.error) throw new Refusal(answer.error.field, answer.error.message);
  return answer;
}
