// The wrapper in which kustomize and kpt send resources to a function, and take them back.
import { loadConfig, type LoadedConfig } from '../config/load.js';
import { locator } from '../config/locator.js';
import { refuseTags } from '../config/tags.js';
import { configEnvironment, type ConfigEnvironment } from '../io/config-environment.js';
import type { StandIn } from '../kubernetes/kpt.js';
import { bookkeepingIn, filePathIn, PACKAGE_PATH } from '../resource/bookkeeping.js';
import { filledRoots, refuseRepeatedKeys } from '../io/parse.js';
import type { Document } from '../resource/document.js';
import { ANNOTATIONS, identityOf, idOf, KIND } from '../resource/id.js';
import { fail, type Result } from '../report/report.js';
import type { Resource } from '../resource/resource.js';
import type { Editor } from '../yaml/editor.js';
import { NONE, type Node } from '../yaml/tape.js';
import { getIn, listOf, textOf, type Value } from '../yaml/value.js';

export class ResourceList {
  /** The running package's folder. */
  readonly folder: string;
  private readonly functionConfig: Value;

  private constructor(
    private readonly document: Document,
    private readonly root: Node,
  ) {
    this.functionConfig = document.tree.valueAt(root, ['functionConfig']) ?? null;
    this.folder = this.findFolder();
  }

  static in(document: Document): ResourceList | undefined {
    const [root, ...others] = filledRoots(document.tree);
    return root !== undefined && others.length === 0 && document.tree.valueAt(root, KIND) === 'ResourceList'
      ? new ResourceList(document, root)
      : undefined;
  }

  /** Only `kpt fn render` tells, and a package's own path is the shortest of those that it sends. */
  private findFolder(): string {
    const paths = [
      bookkeepingIn(getIn(this.functionConfig, ANNOTATIONS)),
      ...this.document.resources.map(({ bookkeeping }) => bookkeeping),
    ].map((each) => textOf(each[PACKAGE_PATH]));
    return (
      paths.reduce((shortest, path) =>
        path !== '' && (shortest === '' || path.length < shortest.length) ? path : shortest,
      ) || '.'
    );
  }

  loadConfig(env: ConfigEnvironment['env'], normalised: boolean, standIn?: StandIn): LoadedConfig {
    const { functionConfig, document, root } = this;
    const { tree, resources } = document;
    if (functionConfig === null && standIn !== 'apply-setters') {
      throw fail('the ResourceList has no functionConfig; give the function a config, or pass CONFIG as an argument');
    }
    const file = normalised ? undefined : filePathIn(bookkeepingIn(getIn(functionConfig, ANNOTATIONS)));
    const node = tree.field(root, 'functionConfig');
    if (node !== NONE) {
      refuseRepeatedKeys(document, node);
      refuseTags(tree, node, { ...document.source, file: 'input' });
    }
    const { isBlank, lineOf } = locator(tree, node === NONE ? root : node);
    // A host has rewritten the config, so its lines are not those of the user's file.
    const hosted = normalised || file !== undefined || resources.some(({ origin }) => origin.file !== undefined);
    const provenance = hosted ? { file: file ?? 'functionConfig' } : { file: 'input', lineOf };
    return loadConfig(functionConfig, configEnvironment(this.folder, env), {
      ...provenance,
      isBlank,
      normalised,
      standIn,
    });
  }

  /** kpt sends a config that lies in the package among the items too. */
  ownConfigTest(): (resource: Resource) => boolean {
    const own = idOf(this.functionConfig);
    return ({ id }) => id.name === own.name && identityOf(id) === identityOf(own);
  }

  /** Results of earlier functions stay. */
  addResults(editor: Editor, results: readonly Result[]): void {
    const { tree } = this.document;
    const values = results as unknown as Value[];
    const node = tree.field(this.root, 'results');
    if (values.length === 0) return;
    if (node === NONE) return editor.add(this.root, ['results', values]);
    const before = tree.value(node);
    editor.update(node, before, [...listOf(before), ...values]);
  }
}
