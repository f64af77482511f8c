import { didYouMean } from '../report/wording.js';
import { SyntaxMistake } from '../resource/text/regex.js';

/**
 * Literal text and source names, in turn. `$$` is a dollar; so is one that starts nothing, as in Kubernetes' own
 * `$(VAR)`.
 */
export function parseTemplate(template: string, names: readonly string[]): string[] {
  const pieces = [''];
  for (const [token, name, bare] of template.matchAll(/\$\$|\$\{([^}]*)\}|\$\{|\$(\w*)|[^$]+/g)) {
    if (token === '${') {
      throw new SyntaxMistake('the template has a "${" with no "}"; a dollar that is meant as text is written "$$"');
    }
    if (bare && names.includes(bare)) {
      throw new SyntaxMistake(
        `the template has "$${bare}": write "\${${bare}}" for the source, or "$$${bare}" for that text`,
      );
    }
    if (name === undefined) pieces[pieces.length - 1] += token === '$$' ? '$' : token;
    else if (names.includes(name)) pieces.push(name, '');
    else {
      throw new SyntaxMistake(
        `the template names ${JSON.stringify(name)}, which is not among the sources${didYouMean(name, names) || '; a dollar that is meant as text is written "$$"'}`,
      );
    }
  }
  return pieces;
}
