// A `reject` by an old id may need the files of remote bases. They are fetched only if one asks.
import type { Id } from '../../../resource/id.js';
import type { UnrecordedIds } from '../../../resource/in-build.js';
import type { Resource } from '../../../resource/resource.js';
import type { Build } from '../build.js';
import type { Kustomization } from '../kustomization.js';
import { once } from '../once.js';
import { pastOf, setPast, type Built } from '../output/built.js';
import { renamingSelects } from './renaming-selects.js';
import { filesIn } from './traces.js';
import { findUnrecordedIds, type History } from './unrecorded-ids.js';

const RENAMING_KINDS = ['ReplacementTransformer', 'PatchJson6902Transformer'];

export class OldIds {
  wereAskedFor = false;
  private withRemotes: Kustomization | undefined;
  private remotesMayRename = false;

  constructor(private readonly build: Pick<Build, 'root' | 'treeWithRemotes'>) {}

  /** For the resources that this kustomization has gathered, or else for those of the whole build. */
  find(histories: readonly History[], lister?: Kustomization): (UnrecordedIds | undefined)[] {
    this.wereAskedFor = true;
    const root = this.withRemotes ?? this.build.root;
    const inTree = lister && root.all.find(({ route }) => route === lister.route);
    return findUnrecordedIds(histories, inTree ?? root, this.remotesMayRename);
  }

  /** They are worked out when a `reject` first asks. */
  noteIn(built: Built, seenAs: (resource: Resource) => readonly Id[]): void {
    const historyOf = (resource: Resource): History => {
      const { previousIds, internal = {}, isHashed } = pastOf(resource);
      return { ids: isHashed ? previousIds : [...previousIds, resource.id], internal, seenAs: seenAs(resource) };
    };
    const found = once(() => this.find(built.resources.map(historyOf)));
    built.resources.forEach((resource, index) =>
      setPast(resource, { ...pastOf(resource), unrecordedIds: () => found()[index] }),
    );
  }

  /** Gives whether `find` knows more than before. */
  async fetchRemotes(built: Built): Promise<boolean> {
    const { all } = this.build.root;
    if (this.withRemotes || all.every(({ file }) => file)) return false;
    const origins = built.resources.flatMap((each) => filesIn(pastOf(each).trace));
    this.remotesMayRename = origins.some(({ repo, configures }) => repo && RENAMING_KINDS.includes(configures));
    if (!this.remotesMayRename && all.flatMap(renamingSelects).length === 0) return false;
    this.withRemotes = await this.build.treeWithRemotes(built);
    return true;
  }
}
